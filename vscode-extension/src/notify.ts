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
  const titles = Object.keys(buttons);
  // Without a button, a notification is cut to one line.
  if (titles.length === 0 && severity !== "info") titles.push("OK");
  void show(withoutLinks(message), ...titles).then((title) => title && buttons[title]?.());
}

/** The program's messages start in lower case and have no full stop. One that starts with a file's name keeps its case. */
export function sentence(message: string): string {
  return message.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()).replace(/(?<![.?])$/, ".");
}
