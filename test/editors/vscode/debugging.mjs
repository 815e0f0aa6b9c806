import assert from "node:assert/strict";
import { test } from "node:test";
import { billing, signIn, stoppedStep } from "./flows.mjs";

const runbook = `variables:
  colour: { source: prompt, description: Which colour }
settings: { pauseBetweenSteps: 0 }
steps:
  - action: { type: extract, script: 6 * 7 }
    captures: [{ name: answer, strategy: expression, expression: "{{__extracted}}" }]
  - action: { type: memory }
`;

export default function (suite) {
  const variable = (text) => suite.window.page.locator(".debug-variables .monaco-list-row", { hasText: text }).first();

  test("F5 debugs a flow: breakpoint, variables, step, console, and a stop on failure", async () => {
    const { window, window: { page } } = suite;
    const steps = [`$title = extract { css "h1" }`, "$key = $secrets.password", ...signIn, `click { text "Nowhere" } timeout 200`];
    await window.open("debugged.flow", billing(...steps));
    await window.goTo(5);
    await window.keyboard.press("F9");
    await window.keyboard.press("F5");
    await window.highlights("debugged.flow", "#email", stoppedStep);
    await variable(/\$title.*Sign in/).waitFor();
    await variable(/\$key.*\*\*\*/).waitFor();
    await window.keyboard.press("F10");
    await window.highlights("debugged.flow", "#password", stoppedStep);
    await window.screenshot("breakpoint");

    await window.keyboard.press("F5");
    await page.locator(".exception-widget", { hasText: "could not click" }).waitFor();
    await window.evaluate(`extract { css "h1" }`, "Invoices");
    await window.screenshot("exception");
    assert.doesNotMatch(await page.locator("body").innerText(), /open-sesame/);
    await window.keyboard.press("F5");
    await window.notification("debugged.flow failed on line 8").getByRole("button", { name: "Open Trace" }).waitFor();
  });

  test("F5 debugs a runbook, and asks for its prompt", async () => {
    const { window } = suite;
    await window.open("debugged.runbook.yaml", runbook);
    await window.goTo(7);
    await window.keyboard.press("F9");
    await window.keyboard.press("F5");
    await window.answer("Which colour", "teal");
    await window.highlights("debugged.runbook.yaml", "memory", stoppedStep);
    await variable(/colour.*teal/).waitFor();
    await variable(/answer.*42/).waitFor();
    await window.screenshot("runbook breakpoint");
    await window.keyboard.press("Shift+F5");
    await window.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  });
}
