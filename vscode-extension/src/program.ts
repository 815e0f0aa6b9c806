import { execFile } from "node:child_process";
import { homedir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { section, serverProgram } from "./settings";

// Not the workspace: Windows looks for a program in the working folder before PATH.
export const processOptions = { cwd: homedir() };

/** Runs a short command of flow-lsp, and gives what it printed. */
export async function runProgram(...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(serverProgram(), args, { ...processOptions, timeout: 10_000 });
  return stdout.trim();
}

/** What to do about a server that did not start. */
export function startFailure(program: string, error: unknown): string {
  const setting = `${section}.serverPath`;
  if (!(error instanceof Error && "code" in error && error.code === "ENOENT")) {
    return `Could not start ${program}. Check the setting ${setting}. ${String(error)}`;
  }
  const missing = path.isAbsolute(program) ? `There is no program at ${program}.` : `${program} is not on PATH.`;
  return `${missing} Set ${setting} to a flow-lsp program, or leave it empty to use the one that comes with a released extension.`;
}
