import * as vscode from "vscode";
import { ResultDocuments } from "./resultDocuments";
import { activeFlowCommands, runMiddleware } from "./runs";
import { Server, serverPathSetting } from "./server";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("Flow", { log: true });
  const results = new ResultDocuments();
  const flowServer = new Server(log, runMiddleware(results));
  server = flowServer;

  context.subscriptions.push(
    log,
    results.register(),
    ...activeFlowCommands(flowServer),
    vscode.commands.registerCommand("flow-lsp.showLog", () => {
      log.show(true);
    }),
    vscode.commands.registerCommand("flow-lsp.restartServer", () => flowServer.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(serverPathSetting)) void flowServer.restart();
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => flowServer.ensureRunning()),
  );
  await flowServer.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
