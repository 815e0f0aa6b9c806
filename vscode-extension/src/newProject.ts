import * as vscode from "vscode";
import { showNewFlow } from "./editors";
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
  await showNewFlow(vscode.Uri.joinPath(folder, "hello.flow"));
}

async function chooseFolder(): Promise<vscode.Uri | undefined> {
  const [first, second] = vscode.workspace.workspaceFolders ?? [];
  if (second) return (await vscode.window.showWorkspaceFolderPick())?.uri;
  if (first) return first.uri;
  return (await vscode.window.showOpenDialog({ canSelectFiles: false, canSelectFolders: true, openLabel: "Start Here" }))?.[0];
}
