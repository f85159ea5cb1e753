import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';

const PHONE = { width: 375, height: 800 };

const button = (page, name) => page.getByRole('button', { name, exact: true });
const contentsOf = (page) => page.getByRole('navigation', { name: 'On this page' });
const cardsOf = (page) => page.getByRole('list', { name: 'Engines side by side' }).getByRole('listitem');
const unfold = (page, title) => page.locator('summary').getByText(title, { exact: true }).click();

async function open(page) {
  await page.goto('/');
  await page.locator('.recharts-line').first().waitFor({ state: 'attached' });
}

for (const width of [1280, 375]) {
  test(`at ${width} px, each link of the contents brings its section clear of the bar`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await open(page);
    await expect(page).toHaveURL(/\?s=/);
    const address = page.url();
    const links = await contentsOf(page).getByRole('link').all();
    expect(links).toHaveLength(10);
    for (const link of links.toReversed()) {
      await link.press('Enter');
      const section = page.locator(await link.getAttribute('href'));
      await expect(section).toBeFocused();
      await expect(section).toBeInViewport();
      if ((await section.getAttribute('id')) === 'verdict') continue;
      const bar = await contentsOf(page).boundingBox();
      expect(bar.y).toBe(0);
      expect((await section.boundingBox()).y).toBeGreaterThanOrEqual(bar.height);
    }
    expect(page.url()).toBe(address);
  });

  test(`at ${width} px, no bar hides what the keyboard reaches`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await open(page);
    const isCovered = () => {
      const [{ x, y, width, height }] = document.activeElement.getClientRects();
      const bar = document.elementFromPoint(x + width / 2, y + height / 2)?.closest('nav, .fixed');
      return bar && !bar.contains(document.activeElement) ? document.activeElement.outerHTML : null;
    };
    for (const [key, presses] of Object.entries({ Tab: 140, 'Shift+Tab': 130 })) {
      for (let press = 0; press < presses; press++) {
        await page.keyboard.press(key);
        expect(await page.evaluate(isCovered)).toBeNull();
      }
    }
  });
}

test('a link to a section that is still loading waits for it', async ({ page }) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.goto('/', { waitUntil: 'networkidle' });
  await expect(page.locator('#memory')).toHaveCount(0);
  await contentsOf(page).getByRole('link', { name: 'Memory' }).click();
  await page.clock.resume();
  await expect(page.locator('#memory')).toBeInViewport();
});

test('with no set-up, the contents name only sections that exist', async ({ page }) => {
  await open(page);
  await page.getByRole('textbox', { name: 'TTFT limit' }).fill('1');
  await expect(page.locator('#charts')).toHaveCount(0);
  const targets = await contentsOf(page)
    .getByRole('link')
    .evaluateAll((links) => links.map((link) => link.hash));
  expect(targets).toHaveLength(8);
  for (const target of targets) await expect(page.locator(target)).toBeVisible();
});

test('an estimated bill is marked on its card, and the terms on the first screen open', async ({ page }) => {
  await open(page);
  await expect(cardsOf(page)).toContainText([/chosen\$8,184 a month/, '≈$13,061 a month']);
  for (const [name, meaning] of [
    ['2 replicas of 1 GPU', 'One running copy'],
    ['in use', 'Your mean load'],
    ['Model changes', 'What shipping new weights adds'],
    ['Explain TTFT limit', 'Time to first token'],
  ]) {
    await button(page, name).first().press('Enter');
    await expect(page.locator(':popover-open')).toContainText(meaning);
    await page.keyboard.press('Escape');
  }
});

test('on a phone, figures line up across cards, and wide tables scroll instead of stacking', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await open(page);
  const topOf = async (card) => (await cardsOf(page).nth(card).locator('dl').boundingBox()).y;
  expect(await topOf(2)).toBe(await topOf(3));

  await page.getByRole('combobox', { name: 'Your GPU' }).selectOption('h200');
  const row = page.locator('#existing').getByRole('row', { name: /^vLLM/ });
  expect((await row.boundingBox()).height).toBeLessThan(50);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
});

test('in another currency, typed prices stay in US dollars and the axes stay round', async ({ page }) => {
  await open(page);
  await unfold(page, 'Prices');
  await page.getByRole('combobox', { name: 'Show results in' }).selectOption('EUR');
  await page.getByRole('textbox', { name: 'One US dollar is' }).fill('0.9');
  const inputs = page.getByRole('region', { name: 'Your scenario' });
  await expect(inputs).toContainText('US$5.40 a GPU-hour');
  await expect(inputs).toContainText('US$150 an hour');
  await expect(page.locator('figure', { hasText: 'How does the bill grow?' })).toContainText('€0€5K€10K€15K');
});

test("lifting an example's source does not read like unpinning a comparison", async ({ page }) => {
  await open(page);
  await button(page, 'Published 70B comparison').click();
  await button(page, 'Pin to compare').click();
  await expect(button(page, 'Unpin')).toHaveCount(1);
  await button(page, 'Use any curve').click();
  await expect(page.getByText("Pinned to Spheron's curves")).toBeHidden();
  await expect(page.locator('#comparison')).toBeVisible();
});

test('the launch command is in sight, and the working is folded below it', async ({ page }) => {
  await open(page);
  await expect(page.locator('#working').getByText('vllm serve')).toBeVisible();
  await unfold(page, 'The working');
  await expect(page.locator('#working')).toContainText('2 GPUs × $5.40/h × 730 h = $7,884');
});

test('an unknown address says so and leads to the calculator', async ({ page }) => {
  expect((await page.goto('/no-such-page')).status()).toBe(404);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await page.getByRole('link', { name: 'Open the calculator' }).click();
  await expect(page.getByRole('region', { name: 'Verdict' })).toBeVisible();
});
