import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { FIRST, MEASURED } from '../support/measured';
import { button, fieldOf, open, openTab, tryExample, unfold, verdictOf } from '../support/page';

const PHONE = { width: 375, height: 800 };

const selectedTab = (page) => page.getByRole('tab', { selected: true });

/** Figures and the charts' ticks count as words. */
function wordsOnScreen() {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  let count = 0;
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.parentElement.checkVisibility()) continue;
    for (const { 0: word, index } of text.textContent.matchAll(/\S*\w\S*/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const { width, top } = range.getBoundingClientRect();
      if (width > 0 && top < innerHeight) count++;
    }
  }
  return count;
}

test('the first screen holds the verdict, three bills and a chart in 220 words', async ({ page }) => {
  await open(page);
  await expect(verdictOf(page)).toBeInViewport({ ratio: 1 });
  const ways = page.getByRole('region', { name: 'Rent, own or hosted API' });
  await expect(ways).toBeInViewport({ ratio: 1 });
  await expect(ways.locator('[data-bill]')).toContainText([/^Rent.?\$/, /^Own.?\$/, /^Hosted API\$/]);
  await expect(ways.locator('path[data-series]')).toHaveCount(3);
  expect(await page.evaluate(wordsOnScreen)).toBeLessThanOrEqual(220);
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThanOrEqual(2400);
});

test('the address keeps the tab through an edit and a reload, and arrow keys move along the tabs', async ({ page }) => {
  await open(page, MEASURED);
  await selectedTab(page).press('ArrowLeft');
  await expect(page.getByRole('tab', { name: 'Deploy' })).toBeFocused();
  await expect(page.locator('#working').getByText('vllm serve')).toBeVisible();
  const address = page.url();
  await fieldOf(page, 'Model changes per month').fill('3');
  await expect(page).not.toHaveURL(address);
  await page.reload();
  await expect(selectedTab(page)).toHaveText('Deploy');
  await unfold(page, 'The working');
  await expect(page.locator('#working')).toContainText('2 GPUs × $5.40/h × 730 h = $7,884');
});

test('an anchor opens its tab, clear of the tab bar', async ({ page }) => {
  await page.goto('/#own');
  await expect(page.locator('#own')).toBeFocused();
  for (const anchor of ['options', 'hosting']) {
    await page.evaluate((hash) => {
      location.hash = hash;
    }, anchor);
    const section = page.locator(`#${anchor}`);
    await expect(section).toBeFocused();
    await expect(section).toBeInViewport();
    expect((await section.boundingBox()).y).toBeGreaterThanOrEqual(
      (await page.getByRole('tablist').boundingBox()).height,
    );
  }
});

test('on a phone the answer comes first, prices need no sideways scroll, and no bar hides the focus', async ({
  page,
}) => {
  await page.setViewportSize(PHONE);
  await open(page, MEASURED);
  await expect(verdictOf(page)).toBeInViewport({ ratio: 1 });
  const isCovered = () => {
    const [{ x, y, width, height }] = document.activeElement.getClientRects();
    const bar = document.elementFromPoint(x + width / 2, y + height / 2)?.closest('[role=tablist], .fixed');
    return bar && !bar.contains(document.activeElement) ? document.activeElement.outerHTML : null;
  };
  for (const [key, presses] of Object.entries({ Tab: 50, 'Shift+Tab': 25 })) {
    for (let press = 0; press < presses; press++) {
      await page.keyboard.press(key);
      expect(await page.evaluate(isCovered)).toBeNull();
    }
  }
  await openTab(page, 'Hardware');
  const price = await page.locator('#options').getByRole('cell', { name: '$8,184' }).first().boundingBox();
  expect(price.x + price.width).toBeLessThan(PHONE.width - 32);
});

for (const width of [1280, 375]) {
  test(`at ${width} px no table in any tab scrolls sideways`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await open(page, { model: 'gpt-oss-120b', budgetUsdPerMonth: 10_000 });
    for (const name of await page.getByRole('tab').allTextContents()) {
      await openTab(page, name);
      const tooWide = (tables) =>
        tables.flatMap((table) => (table.scrollWidth > table.clientWidth ? table.ariaLabel : []));
      expect(await page.locator('.scroller').evaluateAll(tooWide)).toEqual([]);
    }
  });
}

test('with a target that nothing meets, every tab still has something to say', async ({ page }) => {
  await open(page, { ...FIRST, target: { ttftMs: 1 } });
  await expect(verdictOf(page)).toContainText('No set-up meets your limits');
  for (const name of await page.getByRole('tab').allTextContents()) {
    await openTab(page, name);
    await expect(page.getByRole('tabpanel')).not.toContainText(/NaN|Infinity|undefined/);
  }
});

test('in another currency, typed prices stay in US dollars and the axes stay round', async ({ page }) => {
  await open(page, { ...MEASURED, currency: { code: 'EUR', perUsd: 0.9 } });
  await expect(page.getByRole('region', { name: 'Your scenario' })).toContainText('US$150/hour');
  await expect(page.getByRole('application', { name: 'The monthly bills' })).toContainText('€0€5K€10K€15K');
  await button(page, 'Explain Model changes per month').press('Enter');
  await expect(page.locator(':popover-open')).toContainText('How often you ship new weights');
});

test("lifting an example's source does not read like unpinning a comparison", async ({ page }) => {
  await open(page, MEASURED);
  await tryExample(page, 'Published 70B comparison');
  await button(page, 'Pin to compare').click();
  await expect(button(page, 'Unpin')).toHaveCount(1);
  await button(page, 'Use any curve').click();
  await expect(page.getByText("Pinned to Spheron's curves")).toBeHidden();
  await expect(page.locator('#comparison')).toBeVisible();
});

test('an unknown address says so and leads to the calculator', async ({ page }) => {
  expect((await page.goto('/no-such-page')).status()).toBe(404);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await page.getByRole('link', { name: 'Open the calculator' }).click();
  await expect(page.getByRole('region', { name: 'Verdict' })).toBeVisible();
});
