// Reads {chromium, pages} as JSON, and prints what Playwright matches for each page's strategies.
import { json } from "node:stream/consumers";
import { chromium } from "playwright-core";

function locate(scope, { Kind: kind, Value: value, Name: name }) {
  if (kind === "text") return scope.getByText(value);
  if (kind === "role") return scope.getByRole(value, name ? { name } : {});
  return scope.locator(`${kind}=${value}`);
}

const request = await json(process.stdin);
const browser = await chromium.launch({ executablePath: request.chromium, args: ["--disable-background-networking", "--disable-quic"] });
try {
  const results = [];
  for (const { url, frames, strategies } of request.pages) {
    const page = await browser.newPage();
    await page.goto(url);
    const scope = (frames ?? []).reduce((outer, frame) => outer.frameLocator(frame), page);
    await scope.locator("html[data-n]").waitFor({ state: "attached" });
    const names = (elements) => elements.map((element) => element.getAttribute("data-n"));
    results.push(await Promise.all(strategies.map((strategy) => locate(scope, strategy).evaluateAll(names))));
    await page.close();
  }
  console.log(JSON.stringify(results));
} finally {
  await browser.close();
}
