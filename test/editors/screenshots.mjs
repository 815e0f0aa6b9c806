// Makes the pictures in docs/images, from the packaged extension on the example site. Run by `make screenshots`.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { startCodeServer } from "./codeServer.mjs";
import { stoppedStep } from "./vscode/flows.mjs";
import { exampleWorkspace, repository } from "./workspace.mjs";

const images = path.join(repository, "docs/images");
const width = 1280;

const scenes = {
  async mistake(window) {
    await window.page.setViewportSize({ width: 860, height: 400 });
    await window.open("mistakes.flow");
    await window.editor("mistakes.flow").locator(".squiggly-error").first().waitFor();
    await window.command("View: Focus Problems (Errors, Warnings, Infos)");
    await window.page.locator(".markers-panel .monaco-list-row", { hasText: "pasword" }).waitFor();
    await window.line("mistakes.flow", "pasword").click();
    await window.offeredFix(5, 41, "password");
  },

  async run(window) {
    await window.page.setViewportSize({ width, height: 640 });
    await window.open("invoices.flow");
    await window.lens("Run flow").click();
    await window.notification("invoices.flow passed").waitFor();
    await window.shows("invoices.flow", /→ 661\.75/);
    for (let step = 0; step < 4; step++) await window.command("View: Increase Editor Width");
    await window.clearNotifications();
  },

  async debugger(window) {
    await window.page.setViewportSize({ width, height: 640 });
    await window.open("invoices.flow");
    await window.goTo(19);
    await window.keyboard.press("F9");
    await window.keyboard.press("F5");
    await window.highlights("invoices.flow", "Download CSV", stoppedStep);
    await window.page.locator(".debug-variables .monaco-list-row", { hasText: "$due" }).click();
    await window.evaluate(`extract_all { css "#items td:first-child" }`, "[");
  },
};

mkdirSync(images, { recursive: true });
const codeServer = await startCodeServer({
  trusted: true,
  settings: { "workbench.activityBar.location": "hidden", "breadcrumbs.enabled": false, "editor.fontSize": 13, "editor.occurrencesHighlight": "off" },
});
try {
  const window = await codeServer.open(exampleWorkspace());
  for (const [name, arrange] of Object.entries(scenes)) {
    await window.reset();
    await arrange(window);
    const top = (await window.page.locator(".part.editor").boundingBox()).y;
    const size = window.page.viewportSize();
    assert.ok(!(await window.page.locator("body").innerText()).includes(path.dirname(window.workspace)), `${name} shows a path`);
    await window.page.screenshot({ path: path.join(images, `${name}.png`), clip: { x: 0, y: top, width: size.width, height: size.height - top } });
    console.log(`docs/images/${name}.png`);
  }
} finally {
  await codeServer.stop();
}
