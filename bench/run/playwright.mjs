// Does the work of the flow with the given name, as a user of Playwright would write it.
import { chromium } from "playwright-core";

async function timed(page, steps) {
  await page.locator("#start").click();
  const seen = await steps();
  await page.locator("#stop").click();
  return { seen, elapsed: await page.locator("#elapsed").innerText() };
}

const works = {
  "one-step": async (page) => ({ seen: [await page.locator("h1").innerText()] }),

  form: (page) =>
    timed(page, async () => {
      const seen = [];
      for (let i = 0; i < 30; i++) {
        await page.locator("#customer").fill(`Customer ${i}`);
        await page.getByRole("textbox", { name: "Email" }).fill(`c${i}@example.com`);
        await page.locator("#street").fill(`${i} Mill Lane`);
        await page.getByRole("textbox", { name: "Notes" }).fill(`Order ${i}`);
        await page.locator("#country").selectOption(["France", "Germany", "Poland"][i % 3]);
        await page.getByRole("combobox", { name: "Delivery" }).selectOption(["Post", "Courier"][i % 2]);
        await page.locator("#gift").click();
        await page.getByRole("button", { name: "Save order" }).click();
        seen.push(await page.getByRole("status").innerText(), await page.locator("#count").innerText());
      }
      return seen;
    }),

  "read-rows": (page) => timed(page, () => page.locator("#invoices td.total").allInnerTexts()),

  "click-row": async (page) => {
    const { elapsed } = await timed(page, () => page.locator("#invoices tr:has(td:text-is('INV-9000')) button").click());
    return { seen: [await page.locator("#opened").innerText()], elapsed };
  },
};

const [name, executablePath] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage();
  await page.goto(process.env.BENCH_PAGE);
  console.log(JSON.stringify(await works[name](page)));
} finally {
  await browser.close();
}
