import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { BYTE_TARGETS_KB, firstLoadKb } from '../support/first-load';
import { FIRST } from '../support/measured';
import { open, openTab } from '../support/page';
import { startApp } from '../support/server-process';

for (const [path, budgetKb] of Object.entries(BYTE_TARGETS_KB)) {
  test(`${path} needs under ${budgetKb} kB of script to answer an edit`, async ({ baseURL }) => {
    expect(await firstLoadKb(baseURL + path)).toBeLessThan(budgetKb);
  });
}

const LOOKS = [
  [1280, 'light'],
  [375, 'dark'],
];

/** Errors, and requests to other origins, as they happen. */
async function watchForFaults(page, baseURL) {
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
  return faults;
}

/** With every fold open, but for the long tables behind charts. */
async function expectSound(page, scope) {
  await page.locator(`${scope} details:not(figure *)`).evaluateAll((folds) => {
    for (const fold of folds) fold.open = true;
  });
  await expect(page.locator(`${scope} details[open] > div:empty`)).toHaveCount(0);
  const axe = new AxeBuilder({ page }).setLegacyMode();
  const { violations } = await (scope === 'body' ? axe : axe.include(scope)).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
  expect(await page.locator('body').innerText()).not.toMatch(/NaN|Infinity|undefined/);
}

for (const [width, colorScheme] of LOOKS) {
  test.describe(`at ${width} px, ${colorScheme}`, () => {
    test.use({ viewport: { width, height: 800 }, colorScheme });

    test('every tab is accessible, fits, and stays on its own origin', async ({ page, baseURL }) => {
      const faults = await watchForFaults(page, baseURL);
      await open(page, FIRST);
      await expectSound(page, 'body');
      for (const name of (await page.getByRole('tab').allTextContents()).slice(1)) {
        await openTab(page, name);
        await expectSound(page, '[role=tabpanel]:not([hidden])');
      }
      await page.getByRole('combobox', { name: 'Model', exact: true }).click();
      await expectSound(page, '[aria-label="Your scenario"]');
      expect(faults).toEqual([]);
    });

    for (const [path, ready] of Object.entries({ '/benchmarks': '[data-series]', '/method': 'table' })) {
      test(`so does ${path}`, async ({ page, baseURL }) => {
        const faults = await watchForFaults(page, baseURL);
        await page.goto(path);
        await page.locator(ready).first().waitFor({ state: 'attached' });
        await page.waitForLoadState('networkidle');
        await expectSound(page, 'body');
        expect(faults).toEqual([]);
      });
    }
  });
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
      await expect(page.getByRole('textbox', { name: 'Output tokens per month' })).toHaveValue('7B');
    }
  } finally {
    other.stop();
  }
});
