import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { environment, repository, temporaryFolder } from "./workspace.mjs";

const settings = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "security.workspace.trust.startupPrompt": "never",
};

/** Starts VS Code, as code-server, with the packaged extension installed, and a Chromium to see it in. */
export async function startCodeServer({ trusted }) {
  const home = temporaryFolder();
  mkdirSync(path.join(home, "data/User"), { recursive: true });
  writeFileSync(path.join(home, "data/User/settings.json"), JSON.stringify(settings));
  const options = { env: { ...environment, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: home } };
  const flags = [
    ...["--config", path.join(home, "config.yaml"), "--disable-telemetry", "--disable-update-check"],
    ...["--user-data-dir", path.join(home, "data"), "--extensions-dir", path.join(home, "extensions")],
  ];
  const extension = path.join(repository, "vscode-extension/flow-lsp.vsix");
  execFileSync("code-server", [...flags, "--install-extension", extension], options);

  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { ...options, encoding: "utf8" }).trim(),
    args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  flags.push("--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy", "--ignore-last-opened");
  flags.push("--reconnection-grace-time", "3", ...(trusted ? ["--disable-workspace-trust"] : []));
  const server = spawn("code-server", flags, { ...options, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  const stop = async () => {
    await browser.close();
    server.kill();
    await exited;
  };

  for await (const line of createInterface(server.stdout)) {
    const host = /listening on http:\/\/([\d.:]+)/.exec(line)?.[1];
    if (host) {
      server.stdout.resume();
      return { open: (workspace, file) => openWindow(browser, host, workspace, file), stop };
    }
  }
  await stop();
  throw new Error("code-server ended before it listened");
}

async function openWindow(browser, host, workspace, file) {
  const page = await browser.newPage({ viewport: { width: 1500, height: 860 } });
  page.setDefaultTimeout(25_000);
  const payload = JSON.stringify([["openFile", `vscode-remote://${host}${path.join(workspace, file)}`]]);
  await page.goto(`http://${host}/?${new URLSearchParams({ folder: workspace, payload })}`);
  const window = new Window(page);
  await window.editor(file).waitFor();
  return window;
}

/** A VS Code window, in the terms that its user would use. */
class Window {
  constructor(page) {
    this.page = page;
  }

  editor(file) {
    return this.page.locator(`.monaco-editor[data-uri$="/${file}"]`);
  }

  lens(title) {
    return this.page.locator(".codelens-decoration a", { hasText: title }).first();
  }

  notification(text) {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  async pick(query, label) {
    await this.page.locator(".quick-input-box input").fill(query);
    await this.page.locator(".quick-input-list").getByText(label, { exact: true }).click();
  }

  async command(title) {
    await this.page.keyboard.press("F1");
    await this.pick(`>${title}`, title);
  }

  async openFile(file) {
    await this.page.getByRole("treeitem", { name: file, exact: true }).click();
    await this.editor(file).waitFor();
  }

  /** The lines on screen, in their order, which is not that of their elements. */
  async text(file) {
    const lines = await this.editor(file)
      .locator(".view-line")
      .evaluateAll((all) => all.sort((a, b) => a.offsetTop - b.offsetTop).map((line) => line.textContent));
    return lines.join("\n").replaceAll("\u00a0", " ");
  }

  /** The colour of the token that holds this text. */
  colour(file, text) {
    const token = this.editor(file).locator(".view-line > span > span", { hasText: text }).first();
    return token.evaluate((element) => getComputedStyle(element).color);
  }

  /** Saves a picture if SCREENSHOTS names a folder. */
  async screenshot(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}
