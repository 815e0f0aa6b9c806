import { randomUUID } from "node:crypto";
import path from "node:path";
import * as vscode from "vscode";
import { notify } from "./notify";
import type { Question, Report } from "./protocol";
import type { Questions } from "./questions";
import type { Runnables } from "./runnables";
import type { Runs } from "./runs";
import type { Server } from "./server";
import { browserSettings, serverProgram } from "./settings";
import { mayRun } from "./trust";

const type = "flow";

function launchOf(program: string): vscode.DebugConfiguration {
  return { type, request: "launch", name: path.basename(program), program };
}

/** Connects VS Code's debugger to `flow-lsp dap`. */
export class Debugging implements vscode.DebugConfigurationProvider, vscode.DebugAdapterDescriptorFactory {
  /** The tests that are being debugged, by the `test` of their launch. */
  private readonly tests = new Map<unknown, { report?: Report; ended: () => void }>();

  constructor(
    private readonly server: Server,
    private readonly runs: Runs,
    private readonly runnables: Runnables,
    private readonly questions: Questions,
  ) {}

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.debug.registerDebugConfigurationProvider(type, this),
      vscode.debug.registerDebugAdapterDescriptorFactory(type, this),
      vscode.debug.onDidReceiveDebugSessionCustomEvent(({ session, event, body }) => {
        if (session.type !== type) return;
        if (event === "flow/input") void this.answer(session, body as Question & { id: unknown });
        if (event === "flow/finished") this.finished(session, body as { program: string; report: Report });
      }),
      vscode.debug.onDidTerminateDebugSession((session) => this.tests.get(session.configuration.test)?.ended()),
      vscode.commands.registerCommand("flow-lsp.debugActive", (clicked: unknown) => {
        const file = clicked instanceof vscode.Uri ? clicked : this.activeFile();
        return file && mayRun() && vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(file), launchOf(file.fsPath));
      }),
    );
  }

  /** Gives no report if the session did not start, or ended without one. */
  async debugTest(file: vscode.Uri, testRun: vscode.TestRun): Promise<Report | undefined> {
    if (!mayRun()) return undefined;
    const test = randomUUID();
    const ended = new Promise<void>((resolve) => this.tests.set(test, { ended: resolve }));
    if (await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(file), { ...launchOf(file.fsPath), test }, { testRun })) await ended;
    const report = this.tests.get(test)?.report;
    this.tests.delete(test);
    return report;
  }

  async resolveDebugConfiguration(_folder: unknown, given: vscode.DebugConfiguration): Promise<vscode.DebugConfiguration | undefined> {
    if (!mayRun() || !(await this.server.ensureRunning())) return undefined;
    // With no launch.json, the configuration is empty.
    const program = (given.program as string | undefined) ?? this.activeFile()?.fsPath;
    return program ? { ...launchOf(program), browser: browserSettings().browserPath || undefined, answersInput: true, ...given } : undefined;
  }

  createDebugAdapterDescriptor(session: vscode.DebugSession): vscode.DebugAdapterDescriptor {
    return new vscode.DebugAdapterExecutable(serverProgram(), ["dap"], { cwd: session.workspaceFolder?.uri.fsPath });
  }

  private activeFile(): vscode.Uri | undefined {
    const file = this.runnables.currentEditor()?.document.uri;
    if (file?.scheme !== "untitled") return file;
    notify("info", "Save the flow first: the debugger runs a file.");
    return undefined;
  }

  private async answer(session: vscode.DebugSession, question: Question & { id: unknown }): Promise<void> {
    const cancellation = new vscode.CancellationTokenSource();
    const watching = vscode.debug.onDidTerminateDebugSession(({ id }) => {
      if (id === session.id) cancellation.cancel();
    });
    const value = await this.questions.answer(question, cancellation.token);
    watching.dispose();
    if (!cancellation.token.isCancellationRequested) await session.customRequest("flow/answer", { id: question.id, value });
  }

  private finished(session: vscode.DebugSession, { program, report }: { program: string; report: Report }): void {
    const test = this.tests.get(session.configuration.test);
    if (test) test.report = report;
    else if (report.status !== "cancelled") void this.runs.show(vscode.Uri.file(program), report);
  }
}
