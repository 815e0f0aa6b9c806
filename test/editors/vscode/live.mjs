import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../waiting.mjs";
import { billing, signIn } from "./flows.mjs";

export default function (suite) {
  test("with a browser open: outlines and counts matches, completes from the page, and picks", async () => {
    const { window, programs } = suite;
    await window.open("live.flow", billing(`click { css "input" }`, `click { css "" }`, "click "));
    const page = await programs.pageOpenedBy(() => window.command("Flow: Open Browser"));
    await window.lens("Close browser").waitFor();
    const plain = await page.screenshot();
    await window.goTo(3, 19);
    await window.shows("live.flow", /"input" \}\W*2 matches/);
    await eventually(async () => assert.ok(!plain.equals(await page.screenshot()), "nothing is outlined in the page"));

    await window.goTo(4, 18);
    await window.keyboard.press("Control+Space");
    await window.suggestion("#password").waitFor();
    await window.screenshot("live completion");
    await window.suggestion("#password").click();

    await window.goTo(5, 11);
    await window.command("Flow: Pick Element");
    await window.status("Stop picking").waitFor();
    await window.status("Click an element").waitFor();
    await page.getByRole("button").click({ force: true });
    await window.shows("live.flow", /click \{ role "button" "Sign in" \}/);
  });

  test("records a flow that replays, and keeps it when the browser is closed", async () => {
    const { window, programs } = suite;
    await window.open("invoices.flow");
    const page = await programs.pageOpenedBy(() => window.command("Flow: Record New Flow"));
    await window.status("Stop recording").waitFor();
    await window.shows("recorded.flow", /in billing/);
    await page.getByLabel("Email").pressSequentially("accounts@example.com");
    await page.getByLabel("Password").pressSequentially("open-sesame-42");
    await page.getByRole("button").click();
    await page.getByRole("link", { name: "INV-1046" }).click();
    await page.locator("#download").click();
    await window.shows("recorded.flow", /\$secrets\.password[^]*"Sign in"[^]*INV-1046[^]*download \{/);
    await window.screenshot("recording");
    await page.close();
    await window.status("Stop recording").waitFor({ state: "hidden" });
    assert.doesNotMatch(await window.text("recorded.flow"), /open-sesame/);

    await window.lens("Run flow").click();
    await window.report("recorded.flow", "passed");
  });

  test("records at the cursor while the file is edited, until it is stopped", async () => {
    const { window, programs } = suite;
    await window.open("growing.flow", billing("screenshot", "store done true"));
    await window.lens("Run flow").waitFor();
    const page = await programs.pageOpenedBy(() => window.contextMenu("growing.flow", "screenshot", "Record at Cursor"));
    await window.status("use the site").waitFor();
    await window.goTo(1);
    await window.keyboard.insertText("// typed meanwhile\n");
    await page.getByLabel("Email").pressSequentially("kim@example.com");
    await window.status("Stop recording").click();
    await window.shows("growing.flow", /meanwhile\n[^]*screenshot\s+fill \{[^}]*\} "kim@example\.com"\s+store done/);
  });

  test("offers a selector from the page for one that found nothing", async () => {
    const { window } = suite;
    await window.open("misnamed.flow", billing(signIn[0], `click { role "button" "Sign on" } timeout 200`));
    await window.lens("Run flow").click();
    await window.report("misnamed.flow", "failed");
    await window.quickFix(4, 15, "Sign in");
    await window.shows("misnamed.flow", /click \{ role "button" "Sign in" \}/);
  });

  test("offers to answer a dialog that a step did not expect, and one of several matches", async () => {
    const { window } = suite;
    window.write("dialog/flow.config.yaml", "platforms:\n  billing:\n    url: ./page.html\n");
    window.write("dialog/page.html", `<button onclick="confirm('Sure?')">Delete</button><button>Save</button><button>Save all</button>`);
    await window.open("dialog/delete.flow", billing(`click { text "Delete" }`, `click { text "Save" }`));
    await window.lens("Run flow").click();
    await window.notification("delete.flow").waitFor();
    await window.quickFix(4, 15, "Save all");
    await window.shows("delete.flow", /click \{ role "button" "Save all" \}/);
    await window.quickFix(3, 7, "when confirm dismiss");
    await window.shows("delete.flow", /when confirm dismiss \{\s+click \{ text "Delete" \}/);
  });
}
