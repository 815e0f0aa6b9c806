// The twin of order.flow. All tests are in one file, which Playwright loads sooner than one for each.
import { expect, test } from "@playwright/test";

test.describe.configure({ mode: "parallel" });
test.use({ launchOptions: { executablePath: process.env.BENCH_CHROMIUM } });

for (let n = 1; n <= Number(process.env.BENCH_TESTS); n++) {
  test(`order ${n}`, async ({ page }) => {
    await page.goto(process.env.BENCH_PAGE);
    await page.getByRole("textbox", { name: "Customer" }).fill(`Customer ${n}`);
    await page.locator("#email").fill(`c${n}@example.com`);
    await page.locator("#country").selectOption("Poland");
    await page.getByRole("button", { name: "Save order" }).click();
    await expect(page.getByRole("status")).toHaveText(`Customer ${n}|c${n}@example.com|||Poland|Post|false`);
  });
}
