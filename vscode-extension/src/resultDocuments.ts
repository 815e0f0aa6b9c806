import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { columnBeside } from "./editors";
import type { Problem, Report } from "./protocol";
import { traceLink } from "./trace";

const scheme = "flow-result";

/** Each file's latest report, as a read-only JSON document in which artifacts are links. */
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
    const uri = flow.with({ scheme, path: `${flow.path.replace(/\.(flow|ya?ml)$/, "")}.result.json` });
    this.reports.set(uri.toString(), report);
    this.changed.fire(uri);
    await vscode.window.showTextDocument(uri, { viewColumn: columnBeside(flow), preserveFocus: true });
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    const report = this.reports.get(uri.toString());
    return report ? `${JSON.stringify(essentials(report), null, 2)}\n` : "";
  }

  provideDocumentLinks(document: vscode.TextDocument): vscode.DocumentLink[] {
    const artifacts = this.reports.get(document.uri.toString())?.artifacts ?? [];
    const targets = new Map(artifacts.map(({ kind, path }) => [JSON.stringify(short(path)), kind === "trace" ? traceLink(path) : vscode.Uri.file(path)]));
    return document.getText().split("\n").flatMap((text, line) => {
      const start = text.indexOf('": "') + '": '.length;
      const quoted = text.slice(start).replace(/,$/, "");
      const target = targets.get(quoted);
      return target ? [new vscode.DocumentLink(new vscode.Range(line, start + 1, line, start + quoted.length - 1), target)] : [];
    });
  }
}

/** The report without the parts that are empty or that repeat the result. */
export function essentials({ status, error, result, store, diagnostics, warnings, artifacts, ...rest }: Report): object {
  return {
    status,
    error: error ? withShortPaths(error) : undefined,
    result: status === "passed" ? result : undefined,
    store: isDeepStrictEqual(store, result) || isDeepStrictEqual(store, {}) ? undefined : store,
    diagnostics: diagnostics?.map(withShortPaths),
    warnings: warnings.length > 0 ? warnings.map(withShortPaths) : undefined,
    artifacts: artifacts.length > 0 ? artifacts.map((artifact) => ({ ...artifact, path: short(artifact.path) })) : undefined,
    ...rest,
  };
}

function withShortPaths(problem: Problem): Problem {
  const { file, screenshot, trace } = problem;
  return { ...problem, file: file && short(file), screenshot: screenshot && short(screenshot), trace: trace && short(trace) };
}

function short(path: string): string {
  return vscode.workspace.asRelativePath(path);
}
