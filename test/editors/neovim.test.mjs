// Real Neovim, set up with the very snippet that the manual shows. The steps are in neovim.lua.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { environment, exampleWorkspace, repository, temporaryFolder } from "./workspace.mjs";

/** Plays a scene of neovim.lua in a copy of the examples, and gives what it saw. */
function play(scene) {
  const home = temporaryFolder();
  const manual = readFileSync(path.join(repository, "docs/editors.md"), "utf8");
  const init = path.join(home, "init.lua");
  writeFileSync(init, /```lua\n(.*?)```/s.exec(manual)[1]);

  const script = path.join(repository, "test/editors/neovim.lua");
  const nvim = spawnSync("nvim", ["--headless", "--clean", "-n", "-u", init, "-l", script, scene], {
    cwd: exampleWorkspace(),
    env: { ...environment, XDG_STATE_HOME: home },
    encoding: "utf8",
    timeout: 180_000,
  });
  assert.equal(nvim.status, 0, nvim.error ?? nvim.stderr);
  return JSON.parse(nvim.stdout);
}

describe("Neovim", () => {
  test("shows diagnostics, and drops those that an edit fixes", () => {
    assert.deepEqual(play("diagnostics"), {
      before: ["5 unknown-secret", "6 unknown-statement", "9 secret-in-context"],
      after: ["6 unknown-statement", "9 secret-in-context"],
    });
  });

  test("checks the configuration", () => {
    assert.deepEqual(play("configuration"), ["4 invalid-config"]);
  });

  test("completes the platform's secrets", () => {
    assert.deepEqual(play("completion"), ["password", "username"]);
  });

  test("renames a platform in every flow and in the configuration", () => {
    assert.deepEqual(play("rename"), {
      "invoices.flow": "  in ledger {",
      "mistakes.flow": "  in ledger {",
      "flow.config.yaml": "  ledger:",
    });
  });

  test("runs the unsaved text", () => {
    const { lenses, message, report } = play("run");
    assert.ok(lenses.some((title) => title.includes("Run flow")), lenses.join());
    assert.match(message, /invoices\.flow passed/);
    assert.equal(report.result.total, 198.5);
  });
});
