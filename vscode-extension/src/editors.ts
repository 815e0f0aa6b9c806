import * as vscode from "vscode";

export function columnOf(file: vscode.Uri): vscode.ViewColumn | undefined {
  return vscode.window.visibleTextEditors.find((editor) => editor.document.uri.toString() === file.toString())?.viewColumn;
}

/** Goes to a line, counted from 1, in the editor that shows the file if there is one. */
export function reveal(file: vscode.Uri, line: number): Thenable<unknown> {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  return vscode.window.showTextDocument(file, { selection, viewColumn: columnOf(file) ?? vscode.ViewColumn.One });
}

/** In the first column, unless the walkthrough is being read there. Its tab has no input of a known kind. */
export function showNewFlow(file: vscode.Uri): Thenable<unknown> {
  const tab = vscode.window.tabGroups.all[0]?.activeTab;
  return vscode.window.showTextDocument(file, { preview: false, viewColumn: tab && !tab.input ? vscode.ViewColumn.Two : vscode.ViewColumn.One });
}

/** Where to show what a run made, so that its file stays in view. */
export function columnBeside(file: vscode.Uri): vscode.ViewColumn {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- columns are numbered
  return (columnOf(file) ?? vscode.ViewColumn.One) + 1;
}
