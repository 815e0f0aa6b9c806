import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import { notify, withoutLinks } from "./notify";
import { announceOutcome } from "./outcome";
import type { Report } from "./report";
import type { ResultDocuments } from "./resultDocuments";
import type { Server } from "./server";

/** The server's commands. Each takes the flow's URI. */
const run = "flow-lsp.run";
const runHeaded = "flow-lsp.runHeaded";
const stop = "flow-lsp.stop";

/** Stands between the code lenses and the server, to ask for trust and to show the result. */
export function runMiddleware(results: ResultDocuments): Middleware {
  return {
    async executeCommand(command, args, next): Promise<unknown> {
      if (command !== run && command !== runHeaded) return next(command, args);
      if (!vscode.workspace.isTrusted) {
        notify("warning", "Flows run only in a trusted workspace, since they can read secrets and start programs.", {
          "Manage Trust": () => vscode.commands.executeCommand("workbench.trust.manage"),
        });
        return undefined;
      }
      const flow = vscode.Uri.parse(String(args[0]));
      const report = (await next(command, args)) as Report | null | undefined;
      if (report) {
        await results.show(flow, report);
        announceOutcome(flow, report);
      }
      return report;
    },

    handleWorkDoneProgress(token, progress, next) {
      next(token, { ...progress, message: progress.message && withoutLinks(progress.message) });
    },
  };
}

/** The commands of the palette and of the editor's title bar, which passes its own file. */
export function activeFlowCommands(server: Server): vscode.Disposable[] {
  const register = (name: string, serverCommand: string) =>
    vscode.commands.registerCommand(name, async (file: unknown) => {
      const active = vscode.window.activeTextEditor?.document;
      const flow = file instanceof vscode.Uri ? file : active?.languageId === "flow" && active.uri;
      if (!flow) {
        notify("info", "Open a .flow file first.");
      } else if (await server.ensureRunning()) {
        await vscode.commands.executeCommand(serverCommand, flow.toString());
      }
    });
  return [
    register("flow-lsp.runActive", run),
    register("flow-lsp.runActiveHeaded", runHeaded),
    register("flow-lsp.stopActive", stop),
  ];
}
