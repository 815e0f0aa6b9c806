// The packaged extension in real VS Code. Set SCREENSHOTS to a folder to see what the tests saw.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { startCodeServer } from "./codeServer.mjs";
import { exampleWorkspace, repository } from "./workspace.mjs";

const flows = {
  "colours.flow": `flow {
  // remark
  $due = extract { css "#plain{$params.text}" } format "by {date}"
  store click "From {now(unit = "inner")} tail \\{ escaped"
}
`,
  "failing.flow": `flow {
  in billing {
    store title extract { css "h1" }
    click { role "button" "[Sign up](command:workbench.action.openSettings)" } timeout 200
  }
}
`,
  "endless.flow": `flow {
  in billing {
    click { css "#never" } timeout 600000
  }
}
`,
};

/** Opens one window for the tests of a suite. */
function suiteWindow({ trusted, file, prepare }) {
  const suite = { workspace: exampleWorkspace() };
  let codeServer;
  before(async () => {
    prepare(suite.workspace);
    codeServer = await startCodeServer({ trusted });
    suite.window = await codeServer.open(suite.workspace, file);
  });
  afterEach((t) => suite.window?.screenshot(t.name.replaceAll(/\W+/g, "-")));
  after(() => codeServer?.stop());
  return suite;
}

function setServerPath(workspace, serverPath) {
  mkdirSync(path.join(workspace, ".vscode"), { recursive: true });
  writeFileSync(path.join(workspace, ".vscode/settings.json"), JSON.stringify({ "flow-lsp.serverPath": serverPath }));
}

describe("VS Code", () => {
  const suite = suiteWindow({
    trusted: true,
    file: "invoices.flow",
    prepare(workspace) {
      for (const [name, text] of Object.entries(flows)) writeFileSync(path.join(workspace, name), text);
      const example = path.join(workspace, "invoices.flow");
      writeFileSync(example, readFileSync(example, "utf8").replace("in billing", "in shop"));
    },
  });

  test("marks a mistake, and completes its fix", async () => {
    const { window, window: { page } } = suite;
    const squiggle = window.editor("invoices.flow").locator(".squiggly-error").first();
    await squiggle.waitFor();
    await window.editor("invoices.flow").getByText("shop").hover();
    await page.locator(".monaco-hover", { hasText: "unknown-platform" }).waitFor();
    await window.screenshot("squiggle");

    await window.editor("invoices.flow").getByText("shop").dblclick();
    await page.keyboard.press("Delete");
    await page.keyboard.press("Control+Space");
    await page.locator(".suggest-widget.visible .monaco-list-row.focused", { hasText: "billing" }).waitFor();
    await window.screenshot("completion");
    await page.keyboard.press("Enter");
    await squiggle.waitFor({ state: "detached" });
    assert.match(await window.text("invoices.flow"), /in billing \{/);
  });

  test("runs the unsaved text, and shows the result", async () => {
    const { window, workspace } = suite;
    await window.lens("Run flow").click();
    const passed = window.notification("invoices.flow passed");
    await passed.waitFor();
    await window.editor("invoices.result.json").getByText("661.75").waitFor();
    const report = JSON.parse(await window.text("invoices.result.json"));
    assert.deepEqual(report.result.invoices.map((invoice) => invoice.number), ["INV-1043", "INV-1046"]);
    assert.match(readFileSync(path.join(workspace, "invoices.flow"), "utf8"), /in shop/);
    await window.editor("invoices.result.json").locator(".detected-link").first().waitFor();
    await window.screenshot("result");

    await passed.getByRole("button", { name: "Show 2 Files" }).click();
    await window.pick("1046", "INV-1046.csv");
    await window.editor("INV-1046.csv").getByText("Labels,28.75").waitFor();
  });

  test("leads from a failure to its screenshot", async () => {
    const { window } = suite;
    await window.openFile("failing.flow");
    await window.command("Flow: Run Flow");
    const failed = window.notification("failing.flow failed on line 4");
    await failed.waitFor();
    assert.match(await failed.innerText(), /Sign up/);
    assert.equal(await failed.locator(".notification-list-item-message a").count(), 0, "quoted text became a link");
    await window.editor("failing.result.json").getByText("Sign in").last().waitFor();
    const report = JSON.parse(await window.text("failing.result.json"));
    assert.deepEqual([report.status, report.error.code, report.store], ["failed", "timeout", { title: "Sign in" }]);
    await window.screenshot("failure");

    await failed.getByRole("button", { name: "Screenshot" }).click();
    await window.page.getByRole("tab", { name: path.basename(report.error.screenshot) }).waitFor();
    assert.ok(existsSync(report.error.screenshot));
  });

  test("shows progress, and stops a run", async () => {
    const { window } = suite;
    await window.openFile("endless.flow");
    await window.lens("Run flow").click();
    const progress = window.page.locator(".statusbar-item", { hasText: "#never" });
    await progress.waitFor();
    await window.lens("Stop").waitFor();
    await window.screenshot("running");
    await window.lens("Stop").click();
    await window.notification("endless.flow was stopped").waitFor();
    await progress.waitFor({ state: "hidden" });
    await window.editor("endless.result.json").getByText("cancelled").waitFor();
  });

  test("checks the configuration as it is typed", async () => {
    const { window, window: { page } } = suite;
    await window.openFile("flow.config.yaml");
    await window.editor("flow.config.yaml").getByText("description").dblclick();
    await page.keyboard.type("summary");
    await window.editor("flow.config.yaml").locator(".squiggly-error").waitFor();
  });

  test("says what to do when the program is missing, and highlights without it", async () => {
    const { window, workspace } = suite;
    setServerPath(workspace, "nowhere/flow-lsp");
    const missing = window.notification(`There is no program at ${workspace}/nowhere/flow-lsp`);
    await missing.getByRole("button", { name: "Open Settings" }).waitFor();

    await window.openFile("colours.flow");
    await window.editor("colours.flow").getByText("inner").waitFor();
    await window.editor("colours.flow").getByText("unit", { exact: true }).waitFor();
    const colour = (text) => window.colour("colours.flow", text);
    const string = await colour("#plain");
    assert.equal(new Set([string, await colour("remark"), await colour("store"), await colour("extract")]).size, 4);
    for (const text of ["inner", "tail", "escaped"]) assert.equal(await colour(text), string, `${text} is text`);
    for (const code of ["$params", "now", "{date}"]) assert.notEqual(await colour(code), string, `${code} is code`);
    assert.notEqual(await colour("click"), await colour("extract"), "a name may spell a keyword");
    await window.screenshot("missing");

    setServerPath(workspace, path.join(repository, "bin/flow-lsp"));
    await window.editor("colours.flow").locator(".squiggly-error").first().waitFor();
  });
});

describe("VS Code in an untrusted workspace", () => {
  const suite = suiteWindow({
    trusted: false,
    file: "invoices.flow",
    prepare: (workspace) => setServerPath(workspace, path.join(workspace, "its-own-program")),
  });

  test("checks with the user's own program, and runs nothing", async () => {
    const { window, workspace } = suite;
    await window.lens("Run flow").click();
    await window.notification("only in a trusted workspace").waitFor();
    await window.openFile("mistakes.flow");
    await window.editor("mistakes.flow").locator(".squiggly-error").first().waitFor();
    assert.ok(!existsSync(path.join(workspace, ".flow")));
  });
});
