import * as vscode from "vscode";
import type { Log } from "./log";
import { withoutLinks } from "./notify";
import type { Question } from "./protocol";
import type { Secrets } from "./secrets";

/** Answers what a run asks for: a param, a runbook's prompt, or a secret. */
export class Questions {
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly secrets: Secrets,
    private readonly log: Log,
  ) {}

  /** Questions queue up, since a second input box would dismiss the first. Null is no answer. */
  async answer(question: Question, cancellation: vscode.CancellationToken): Promise<string | null> {
    const asked = this.last.then(() => this.ask(question, cancellation));
    this.last = asked.catch(() => undefined);
    const answer = await asked;
    if (answer && question.sensitive) this.log.hide(answer);
    return answer ?? null;
  }

  private async ask({ message, sensitive, secret, choices }: Question, cancellation: vscode.CancellationToken): Promise<string | undefined> {
    if (secret) return (await this.secrets.get(secret)) ?? this.secrets.ask(secret, cancellation);
    if (choices?.length) return vscode.window.showQuickPick(choices, { title: message, ignoreFocusOut: true }, cancellation);
    const prompt = withoutLinks(message);
    return vscode.window.showInputBox({ title: "The run needs a value", prompt, password: sensitive, ignoreFocusOut: true }, cancellation);
  }
}
