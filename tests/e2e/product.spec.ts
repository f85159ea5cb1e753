import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { BYTE_BUDGETS_KB, firstLoadKb } from '../support/first-load';
import { startApp } from '../support/server-process';

for (const [path, budgetKb] of Object.entries(BYTE_BUDGETS_KB)) {
  test(`${path} loads under ${budgetKb} kB of JavaScript at first`, async ({ baseURL }) => {
    expect(await firstLoadKb(baseURL + path)).toBeLessThan(budgetKb);
  });
}

const READY = { '/': '.recharts-line', '/benchmarks': '.recharts-line', '/method': 'table' };

for (const [path, ready] of Object.entries(READY)) {
  for (const [width, colorScheme] of [
    [1280, 'light'],
    [375, 'dark'],
  ]) {
    test(`${path} at ${width} px, ${colorScheme}: accessible, fits, and stays on its own origin`, async ({
      page,
      baseURL,
    }) => {
      const faults = [];
      page.on(
        'request',
        (request) => /^https?:/.test(request.url()) && !request.url().startsWith(baseURL) && faults.push(request.url()),
      );
      await page.addInitScript(() =>
        addEventListener('securitypolicyviolation', (event) => console.error(`Blocked: ${event.blockedURI}`)),
      );
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      page.on('pageerror', (error) => faults.push(error.message));
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      await page.goto(path);
      await page.locator(ready).first().waitFor({ state: 'attached' });
      await page.locator('details').evaluateAll((folds) => {
        for (const fold of folds) fold.open = true;
      });
      await page.waitForLoadState('networkidle');

      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      expect(await page.locator('body').innerText()).not.toMatch(/NaN|Infinity|undefined/);
      expect(faults).toEqual([]);
    });
  }
}

test("two instances serve each other's links", async ({ page, request, baseURL }) => {
  const other = await startApp();
  try {
    for (const [maker, reader] of [
      [baseURL, other.url],
      [other.url, baseURL],
    ]) {
      const response = await request.post(`${maker}/api/v1/plan`, {
        data: { gpus: ['h200'], traffic: { outputTokensPerMonth: 7e9 } },
      });
      const { link, verdict } = await response.json();
      await page.goto(reader + link);
      await expect(page.getByRole('region', { name: 'Verdict' })).toContainText(verdict.headline);
      await expect(page.getByRole('textbox', { name: 'Output tokens a month' })).toHaveValue('7B');
    }
  } finally {
    other.stop();
  }
});
