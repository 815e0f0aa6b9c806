import assert from "node:assert/strict";
import { test } from "node:test";

export default function (suite) {
  test("the walkthrough leads from an empty folder to a working flow", async () => {
    const { window, window: { page }, programs } = suite;
    await window.command("Welcome: Open Walkthrough...");
    await window.pick("Get Started with Flow");
    const step = (title) => page.locator(".getting-started-step", { hasText: title });
    const press = async (title, button) => {
      await step(title).locator(".step-title").click();
      await step(title).getByRole("button", { name: button, exact: true }).click();
    };

    await press("Start a project", "New Project");
    await window.lens("Run flow").waitFor();
    await step("Check the program").locator(".complete").waitFor();
    await window.status(/^\s*Flow\s*$/).locator(".codicon-check").waitFor();
    await window.screenshot("walkthrough");
    await press("Run the flow", "Run Flow");
    assert.deepEqual((await window.report("hello.flow", "passed")).result, { greeting: "Hello, world!" });
    await window.shows("hello.flow", /store greeting/);

    await window.clearNotifications();
    const site = await programs.pageOpenedBy(() => press("Let the page write", "Record New Flow"));
    await window.shows("recorded.flow", /in hello/);
    await site.getByLabel("Your name").fill("Kim");
    await site.getByRole("button").click();
    await window.shows("recorded.flow", /"Kim"\s+click \{ role "button" "Greet" \}/);
    await site.close();
    await window.lens("Run flow").waitFor();
    await step("Let the page write").locator(".complete").waitFor();
    await window.screenshot("walkthrough recorded");

    await window.command("Flow: New Project");
    await window.notification("already exists, so nothing was written").waitFor();
  });
}
