import path from "node:path";
import * as vscode from "vscode";
import { notify, type Buttons } from "./notify";
import type { Artifact, Problem, Report } from "./report";

/** Says in a notification how a run ended, with a button for each thing worth opening. */
export function announceOutcome(flow: vscode.Uri, report: Report): void {
  const name = path.posix.basename(flow.path);
  const took = `${(report.durationMs / 1000).toFixed(1)} s`;
  const files = report.artifacts.filter((artifact) => artifact.path !== report.error?.screenshot);

  if (report.status === "cancelled") {
    notify("info", `${name} was stopped after ${took}.`, fileButtons(files));
  } else if (report.error) {
    const line = lineInFlow(report.error, name);
    notify("error", `${name} failed${line ? ` on line ${line}` : ""}: ${report.error.message}`, {
      ...(line && { "Go to Line": () => revealLine(flow, line) }),
      ...screenshotButton(report.error.screenshot),
      ...fileButtons(files),
    });
  } else if (report.warnings[0]) {
    const { length } = report.warnings;
    const warnings = length === 1 ? "a warning:" : `${length} warnings. The first:`;
    notify("warning", `${name} passed in ${took}, with ${warnings} ${report.warnings[0].message}`, fileButtons(files));
  } else {
    notify("info", `${name} passed in ${took}.`, fileButtons(files));
  }
}

/** A problem may lie in the configuration or the params instead. */
function lineInFlow(problem: Problem, name: string): number | undefined {
  return problem.file && path.basename(problem.file) === name ? problem.line : undefined;
}

function revealLine(flow: vscode.Uri, line: number): Thenable<unknown> {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  return vscode.window.showTextDocument(flow, { selection, viewColumn: columnOf(flow) });
}

export function columnOf(file: vscode.Uri): vscode.ViewColumn | undefined {
  return vscode.window.visibleTextEditors.find((editor) => editor.document.uri.toString() === file.toString())?.viewColumn;
}

function screenshotButton(screenshot: string | undefined): Buttons {
  return screenshot ? { Screenshot: () => openBeside(screenshot) } : {};
}

function fileButtons(files: Artifact[]): Buttons {
  const [first, second] = files;
  if (!first) return {};
  if (!second) return { [`Open ${path.basename(first.path)}`]: () => openBeside(first.path) };
  return {
    [`Show ${files.length} Files`]: async () => {
      const items = files.map((file) => ({ label: path.basename(file.path), description: file.kind, file }));
      const picked = await vscode.window.showQuickPick(items, { placeHolder: path.dirname(first.path) });
      if (picked) await openBeside(picked.file.path);
    },
  };
}

function openBeside(file: string): Thenable<unknown> {
  const options = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
  return vscode.commands.executeCommand("vscode.open", vscode.Uri.file(file), options);
}
