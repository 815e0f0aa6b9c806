import * as vscode from "vscode";
import type { Server } from "./server";

/** Highlights the step that is running, in every editor that shows its file. */
export function highlightCurrentStep(server: Server): vscode.Disposable {
  const highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.stackFrameHighlightBackground"),
    overviewRulerColor: new vscode.ThemeColor("debugIcon.breakpointCurrentStackframeForeground"),
  });
  const steps = new Map<string, vscode.Range>();
  const paint = () => {
    for (const editor of vscode.window.visibleTextEditors) {
      const step = steps.get(editor.document.uri.toString());
      editor.setDecorations(highlight, step ? [step] : []);
    }
  };

  return vscode.Disposable.from(
    highlight,
    vscode.window.onDidChangeVisibleTextEditors(paint),
    server.onDidStep(({ uri, range }) => {
      if (range) steps.set(uri, new vscode.Range(range.start.line, range.start.character, range.end.line, range.end.character));
      else steps.delete(uri);
      paint();
    }),
    server.onDidChange(() => {
      if (server.client) return;
      steps.clear();
      paint();
    }),
  );
}
