import * as vscode from "vscode";
import { notify } from "./notify";

/** Whether anything may run. If not, it says why. */
export function mayRun(): boolean {
  if (!vscode.workspace.isTrusted) {
    notify("warning", "Flows run only in a trusted workspace, since they can read secrets and start programs.", {
      "Manage Trust": () => vscode.commands.executeCommand("workbench.trust.manage"),
    });
  }
  return vscode.workspace.isTrusted;
}
