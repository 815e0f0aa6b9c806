import { execFile } from "node:child_process";
import { homedir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn, TransportKind, type Middleware } from "vscode-languageclient/node";
import { notify } from "./notify";

export const serverPathSetting = "flow-lsp.serverPath";

const documentSelector = [
  { scheme: "file", language: "flow" },
  { scheme: "untitled", language: "flow" },
  { scheme: "file", pattern: "**/flow.config.yaml" },
  { scheme: "file", pattern: "**/*.{params,store}.schema.json" },
];

// Not the workspace: Windows looks for a program in the working folder before PATH.
const processOptions = { cwd: homedir() };

/** The flow-lsp process, and the connection to it. */
export class Server {
  private client: LanguageClient | undefined;
  private lastRestart = Promise.resolve();

  constructor(
    private readonly log: vscode.LogOutputChannel,
    private readonly middleware: Middleware,
  ) {}

  /** Restarts queue up, so that two never leave two servers. */
  restart(): Promise<void> {
    this.lastRestart = this.lastRestart.then(() => this.stop()).then(() => this.start());
    return this.lastRestart;
  }

  async ensureRunning(): Promise<boolean> {
    await this.lastRestart;
    if (!this.client?.isRunning()) await this.restart();
    return this.client?.isRunning() ?? false;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(`The server did not stop cleanly: ${String(error)}`);
    });
  }

  private async start(): Promise<void> {
    const command = serverCommand();
    try {
      // The client's own report of a missing program is three errors, none of which says what to do.
      const { stdout } = await promisify(execFile)(command, ["--version"], { ...processOptions, timeout: 10_000 });
      this.log.info(`Starting ${command}: ${stdout.trim()}`);
      this.client = new LanguageClient(
        "flow-lsp",
        "Flow",
        { command, transport: TransportKind.stdio, options: processOptions },
        {
          documentSelector,
          middleware: this.middleware,
          outputChannel: this.log,
          revealOutputChannelOn: RevealOutputChannelOn.Never,
          initializationOptions: { showsRunResults: true },
        },
      );
      await this.client.start();
    } catch (error) {
      this.log.error(String(error));
      notify("error", startFailure(command, error), {
        "Open Settings": () => vscode.commands.executeCommand("workbench.action.openSettings", serverPathSetting),
        "Try Again": () => this.restart(),
      });
    }
  }
}

function serverCommand(): string {
  const setting = vscode.workspace.getConfiguration().get(serverPathSetting, "").trim();
  if (setting.startsWith("~/")) return path.join(homedir(), setting.slice(2));
  if (path.isAbsolute(setting)) return setting;
  if (path.basename(setting) === setting) return setting || "flow-lsp";
  // A relative path names a program of the workspace's own, which only a trusted one may supply.
  const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0] : undefined;
  return folder ? path.join(folder.uri.fsPath, setting) : "flow-lsp";
}

function startFailure(command: string, error: unknown): string {
  if (!(error instanceof Error && "code" in error && error.code === "ENOENT")) {
    return `Could not start ${command}. Check the setting ${serverPathSetting}. ${String(error)}`;
  }
  const missing = path.isAbsolute(command) ? `There is no program at ${command}.` : `${command} is not on PATH.`;
  return `${missing} Build it with "make build" in the flow-lsp repository, and set ${serverPathSetting} to its bin/flow-lsp.`;
}
