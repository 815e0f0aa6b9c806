import assert from "node:assert/strict";
import { test } from "node:test";
import { billing, currentStep, endless } from "./flows.mjs";

const colours = `flow {
  // remark
  $due = extract { css "#plain{$params.text}" } format "by {date}"
  store click "From {now(unit = "inner")} tail \\{ escaped"
}
`;

export default function (suite) {
  test("says so when the browser is closed in the middle of a run", async () => {
    const { window, programs } = suite;
    await window.open("deserted.flow", billing("store before 1", endless));
    const page = await programs.pageOpenedBy(() => window.lens("Run headed").click());
    await window.highlights("deserted.flow", "#never", currentStep);
    await page.close();
    const { error, store } = await window.report("deserted.flow", "failed");
    assert.deepEqual([error.code, store], ["browser-closed", { before: 1 }]);
    await window.lens("Run flow").waitFor();
  });

  test("comes back after the server crashes in the middle of a run", async () => {
    const { window, programs } = suite;
    await window.open("crash.flow", billing(endless));
    await window.lens("Run flow").click();
    await window.highlights("crash.flow", "#never", currentStep);
    process.kill(programs.serverId(), "SIGKILL");
    await window.notification("ended in the middle of its work").waitFor();
    await window.editor("crash.flow").locator(currentStep).waitFor({ state: "detached" });
    await window.lens("Run flow").waitFor();
    await window.status("#never").waitFor({ state: "hidden" });
    await window.goTo(3, 5);
    await window.keyboard.type("x");
    await window.editor("crash.flow").locator(".squiggly-error").first().waitFor();
  });

  test("says what to do when the program or the browser is missing, and highlights without them", async () => {
    const { window } = suite;
    await window.open("colours.flow", colours);
    window.configure({ "flow-lsp.serverPath": "nowhere/flow-lsp", "editor.semanticHighlighting.enabled": false });
    const missing = window.notification(`There is no program at ${window.workspace}/nowhere/flow-lsp`);
    await missing.getByRole("button", { name: "Open Settings" }).waitFor();
    await window.status(/^\s*Flow\s*$/).locator(".codicon-error").waitFor();

    await window.editor("colours.flow").getByText("unit", { exact: true }).waitFor();
    const colour = (text) => window.colour("colours.flow", text);
    const string = await colour("#plain");
    assert.equal(new Set([string, await colour("remark"), await colour("store"), await colour("extract")]).size, 4);
    for (const text of ["inner", "tail", "escaped"]) assert.equal(await colour(text), string, `${text} is text`);
    for (const code of ["$params", "now", "{date}"]) assert.notEqual(await colour(code), string, `${code} is code`);
    assert.notEqual(await colour("click"), await colour("extract"), "a name may spell a keyword");
    await window.screenshot("missing program");

    window.configure({ "flow-lsp.browserPath": "nowhere/chromium" });
    await window.open("browserless.flow", billing("screenshot"));
    await window.lens("Run flow").click();
    await window.notification(/nowhere\/chromium.*set flow-lsp\.browserPath/).getByRole("button", { name: "Open Settings" }).waitFor();
    window.configure({});
  });
}
