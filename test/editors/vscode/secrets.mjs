import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { eventually } from "../waiting.mjs";

const config = `platforms:
  safe:
    url: ./safe.html
    secrets:
      code: { env: SAFE_CODE }
`;
const page = `<input oninput="length_.textContent = value.length"><p id="length_"></p>`;
const flow = `flow {\n  in safe {\n    fill { css "input" } $secrets.code\n    store length extract { css "p" }\n  }\n}\n`;

function textOfFiles(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((file) => readFileSync(path.join(file.parentPath, file.name), "utf8")).join("\n");
}

export default function (suite) {
  test("a stored secret reaches runs and the debugger, and no log", async () => {
    const { window } = suite;
    window.configure({ "flow-lsp.trace.server": "verbose" });
    window.write("safe/flow.config.yaml", config);
    window.write("safe/safe.html", page);
    await window.command("Developer: Set Log Level...");
    await window.pick("Flow");
    await window.pick("Trace");
    await window.open("safe/safe.flow", flow);
    const typedLength = (length) => window.shows("safe.result.json", new RegExp(`"length": "${length}"`));

    await window.lens("Run flow").click();
    assert.deepEqual(await window.answer("Value of SAFE_CODE", `quartz"7`), { isHidden: true });
    await typedLength(8);

    await window.command("Flow: Set Secret");
    await window.answer("Set Secret", "SAFE_CODE");
    await window.answer("Value of SAFE_CODE", "quartz-and-more");
    await window.notification("stored SAFE_CODE").waitFor();
    await window.command("Flow: Debug Flow");
    await typedLength(15);

    await window.command("Flow: Forget Secret");
    await window.pick("SAFE_CODE");
    await window.notification("SAFE_CODE is forgotten").waitFor();
    await window.lens("Run flow").click();
    await window.question("Value of SAFE_CODE").waitFor();
    await window.keyboard.press("Escape");
    await window.notification("needs the variable SAFE_CODE").waitFor();

    await eventually(() => assert.match(textOfFiles(suite.logs), /flow-lsp\/input.*\nResult: "\*\*\*"[^]*missing-secret/));
    assert.ok(!(textOfFiles(suite.logs) + textOfFiles(window.workspace)).includes("quartz"));
    window.configure({});
  });
}
