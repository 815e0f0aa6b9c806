import * as vscode from "vscode";

/** The "Flow" output channel. The client's trace of messages goes there too, and would show the answers to questions. */
export class Log {
  private readonly hidden = new Set<string>();
  readonly channel: vscode.LogOutputChannel;

  constructor() {
    const channel = vscode.window.createOutputChannel("Flow", { log: true });
    const trace = (message: string) => channel.trace(this.masked(message));
    this.channel = Object.create(channel, { trace: { value: trace } }) as vscode.LogOutputChannel;
  }

  hide(secret: string): void {
    this.hidden.add(JSON.stringify(secret).slice(1, -1));
  }

  /** The longest go first, since one secret may be part of another. */
  private masked(message: string): string {
    return [...this.hidden].sort((a, b) => b.length - a.length).reduce((text, secret) => text.replaceAll(secret, "***"), message);
  }
}
