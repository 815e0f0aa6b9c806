// Each of the extension's snippets, left as it is inserted, must check clean.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { environment, exampleWorkspace, repository } from "./workspace.mjs";

const dates = { YEAR: "2026", MONTH: "01", DATE: "05" };

function inserted(body) {
  return body
    .join("\n")
    .replaceAll(/\$\{?CURRENT_([A-Z]+)\}?/g, (_, unit) => dates[unit])
    .replaceAll(/\$\{\d:([^}]*)\}|\$0/g, "$1")
    .replaceAll("\\$", "$");
}

const languages = {
  flow: { suffix: "flow", complete: (text, isFile) => (isFile ? text.replace("platform {", "billing { screenshot") : `flow { in billing {\n${text}\n} }`) },
  runbook: { suffix: "runbook.yaml", complete: (text) => text },
};

describe("Snippets", () => {
  const workspace = exampleWorkspace();
  for (const [language, { suffix, complete }] of Object.entries(languages)) {
    const snippets = JSON.parse(readFileSync(path.join(repository, `vscode-extension/snippets/${language}.json`), "utf8"));
    for (const { prefix, body, isFileTemplate } of Object.values(snippets)) {
      test(prefix, () => {
        const file = path.join(workspace, `${prefix}.${suffix}`);
        writeFileSync(file, complete(inserted(body), isFileTemplate));
        const { status, stdout, stderr } = spawnSync("flow-lsp", ["--check", "--strict", file], { env: environment, encoding: "utf8" });
        assert.equal(status, 0, stdout + stderr);
      });
    }
  }
});
