import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { columnOf } from "./outcome";
import type { Report } from "./report";

const scheme = "flow-result";

/** Each flow's latest report, as a read-only JSON document in which artifacts are links. */
export class ResultDocuments implements vscode.TextDocumentContentProvider, vscode.DocumentLinkProvider {
  private readonly reports = new Map<string, Report>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(scheme, this),
      vscode.languages.registerDocumentLinkProvider({ scheme }, this),
    );
  }

  async show(flow: vscode.Uri, report: Report): Promise<void> {
    const uri = flow.with({ scheme, path: `${flow.path.replace(/\.flow$/, "")}.result.json` });
    this.reports.set(uri.toString(), report);
    this.changed.fire(uri);
    const viewColumn = columnOf(uri) ?? vscode.ViewColumn.Beside;
    await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true });
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    const report = this.reports.get(uri.toString());
    return report ? `${JSON.stringify(essentials(report), null, 2)}\n` : "";
  }

  provideDocumentLinks(document: vscode.TextDocument): vscode.DocumentLink[] {
    const text = document.getText();
    return (this.reports.get(document.uri.toString())?.artifacts ?? []).flatMap(({ path }) => {
      const quoted = JSON.stringify(path);
      const start = text.lastIndexOf(quoted);
      if (start < 0) return [];
      const range = new vscode.Range(document.positionAt(start + 1), document.positionAt(start + quoted.length - 1));
      return [new vscode.DocumentLink(range, vscode.Uri.file(path))];
    });
  }
}

/** The report without the parts that are empty or that repeat the result. */
function essentials({ status, error, result, store, warnings, artifacts, ...rest }: Report): object {
  return {
    status,
    error: error ?? undefined,
    result: status === "passed" ? result : undefined,
    store: isDeepStrictEqual(store, result) || isDeepStrictEqual(store, {}) ? undefined : store,
    warnings: warnings.length > 0 ? warnings : undefined,
    artifacts: artifacts.length > 0 ? artifacts : undefined,
    ...rest,
  };
}
