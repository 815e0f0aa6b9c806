import * as vscode from "vscode";

/** A notification's buttons, by title. */
export type Buttons = Record<string, () => unknown>;

/** VS Code turns `[x](command:…)` in a notification into a link, and a run's messages quote web pages. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

export function notify(severity: "info" | "warning" | "error", message: string, buttons: Buttons = {}): void {
  const show = {
    info: vscode.window.showInformationMessage,
    warning: vscode.window.showWarningMessage,
    error: vscode.window.showErrorMessage,
  }[severity];
  void show(withoutLinks(message), ...Object.keys(buttons)).then((title) => title && buttons[title]?.());
}
