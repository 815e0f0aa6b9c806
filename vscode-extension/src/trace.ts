import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { reveal } from "./editors";
import { notify } from "./notify";

const command = "flow-lsp.showTrace";

let panel: vscode.WebviewPanel | undefined;

export function registerTrace(): vscode.Disposable {
  return vscode.commands.registerCommand(command, openTrace);
}

export function traceLink(file: string): vscode.Uri {
  return vscode.Uri.from({ scheme: "command", path: command, query: encodeURIComponent(JSON.stringify([file])) });
}

/** Shows a run's trace.html, which brings its own content security policy and loads nothing. */
export async function openTrace(file: string, column = vscode.ViewColumn.Active): Promise<void> {
  const html = await readFile(file, "utf8").catch((error: unknown) => {
    notify("error", `Could not open the trace. Run the file again for a new one. ${String(error)}`);
  });
  if (!html) return;
  panel ??= newPanel(column);
  panel.webview.html = html;
  panel.reveal(column);
}

function newPanel(column: vscode.ViewColumn): vscode.WebviewPanel {
  const options = { enableScripts: true, enableFindWidget: true, localResourceRoots: [] };
  const created = vscode.window.createWebviewPanel("flow-lsp.trace", "Trace", column, options);
  created.onDidDispose(() => (panel = undefined));
  created.webview.onDidReceiveMessage(({ type, file, line }: { type: string; file: string; line: number }) => {
    if (type === "reveal") void reveal(vscode.Uri.file(file), line);
  });
  return created;
}
