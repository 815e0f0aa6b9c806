// What users keep in VS Code's secret storage must be found by every later release.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { transformSync } from "esbuild";
import { repository } from "./workspace.mjs";

const stored = "v1 file:///projects/my%20billing BILLING_PASSWORD";

test("a secret that version 1 stored is found by its workspace, and by no other", async () => {
  const { code } = transformSync(readFileSync(path.join(repository, "vscode-extension/src/secretKeys.ts"), "utf8"), { loader: "ts" });
  const { keyPrefix } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  assert.equal(`${keyPrefix("file:///projects/my%20billing")}BILLING_PASSWORD`, stored);
  for (const other of ["file:///projects/my", "file:///projects", undefined]) assert.ok(!stored.startsWith(keyPrefix(other)));
});
