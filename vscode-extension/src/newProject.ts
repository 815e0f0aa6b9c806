import * as vscode from "vscode";
import { notify, sentence } from "./notify";
import { runProgram } from "./program";
import type { Server } from "./server";

/** Runs `flow-lsp init` in the workspace, or in a folder that the user picks, and opens what it made. */
export async function newProject(server: Server): Promise<void> {
  const folder = (await server.ensureRunning()) && (await chooseFolder());
  if (!folder) return;
  try {
    await runProgram("init", folder.fsPath);
  } catch (error) {
    const printed = error instanceof Error && "stderr" in error ? String(error.stderr).trim().replace(/^(error|flow-lsp): /, "") : "";
    notify("error", sentence(printed || String(error)));
    return;
  }
  if (!vscode.workspace.getWorkspaceFolder(folder)) {
    await vscode.commands.executeCommand("vscode.openFolder", folder);
    return;
  }
  // Beside the walkthrough, which the user is still reading. Its tab has no input of a known kind.
  const { activeTab } = vscode.window.tabGroups.activeTabGroup;
  const viewColumn = activeTab && !activeTab.input ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
  await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, "hello.flow"), { preview: false, viewColumn });
}

async function chooseFolder(): Promise<vscode.Uri | undefined> {
  const [first, second] = vscode.workspace.workspaceFolders ?? [];
  if (second) return (await vscode.window.showWorkspaceFolderPick())?.uri;
  if (first) return first.uri;
  return (await vscode.window.showOpenDialog({ canSelectFiles: false, canSelectFolders: true, openLabel: "Start Here" }))?.[0];
}
