import { expect, test } from '@playwright/test';
import { typeCurve } from '../support/typed-curve';

const verdictOf = (page) => page.getByRole('region', { name: 'Verdict' });
const fieldOf = (page, name) => page.getByRole('textbox', { name, exact: true });

/** The lower sections mount once the page is live, so their presence means that typing will be heard. */
async function open(page) {
  await page.goto('/');
  await expect(page.getByRole('heading', { name: 'Your own numbers' })).toBeVisible();
}

test('the first scenario is answered without JavaScript', async ({ browser }) => {
  const page = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
  await page.goto('/');
  await expect(verdictOf(page)).toContainText('Run vLLM on 2 × H200 SXM');
  await expect(verdictOf(page)).toContainText('$8,184');
});

test('the first screen holds the answer and eight inputs', async ({ page }) => {
  await open(page);
  await expect(verdictOf(page)).toBeInViewport({ ratio: 1 });
  const inputs = await page
    .locator('input, select, textarea')
    .evaluateAll(
      (all) =>
        all.filter((input) => input.checkVisibility() && input.getBoundingClientRect().top < window.innerHeight).length,
    );
  expect(inputs).toBe(8);
});

test('volume and cadence flip the verdict', async ({ page }) => {
  await open(page);
  await fieldOf(page, 'Output tokens a month').fill('3,5B');
  await expect(verdictOf(page)).toContainText('Run TensorRT-LLM');
  await fieldOf(page, 'Model changes a month').fill('40');
  await expect(verdictOf(page)).toContainText('Run vLLM');
});

test('the slider works by keyboard', async ({ page }) => {
  await open(page);
  for (let press = 0; press < 3; press++)
    await page.getByRole('slider', { name: 'Traffic slider' }).press('ArrowRight');
  await expect(fieldOf(page, 'Output tokens a month')).toHaveValue('3.5B');
  await expect(verdictOf(page)).toContainText('Run TensorRT-LLM');
});

test('a bad value is explained, and the last answer stays, marked stale', async ({ page }) => {
  await open(page);
  for (const [text, message] of [
    ['', 'Enter a number'],
    ['-5', 'Must be from 1'],
    ['lots', 'not a number'],
    ['1e30', 'Must be from 1'],
  ]) {
    await fieldOf(page, 'Tokens in').fill(text);
    await expect(page.getByRole('region', { name: 'Your scenario' }).getByRole('alert')).toContainText(message);
    await expect(page.getByText('Stale:')).toBeVisible();
    await expect(verdictOf(page)).toContainText('$8,184');
  }
  await page.getByRole('button', { name: 'Weekly fine-tunes' }).click();
  await expect(fieldOf(page, 'Tokens in')).toHaveValue('922');
  await expect(page.getByText('Stale:')).toBeHidden();
});

test('the published comparison comes with its warning', async ({ page }) => {
  await open(page);
  await page.getByRole('button', { name: 'Published 70B comparison' }).click();
  await expect(page.getByRole('list', { name: 'Engines side by side' }).getByRole('listitem')).toContainText([
    '$0.75',
    '$0.72',
    '$0.66',
  ]);
  await expect(verdictOf(page)).toContainText('memory bandwidth allows about');
});

test("only the chosen model's curves load, and a failed load can be retried", async ({ page }) => {
  const loaded = [];
  await page.route('**/api/v1/curves/*', (route) => {
    loaded.push(route.request().url().split('/').at(-1));
    return loaded.length === 1 ? route.fulfill({ status: 503 }) : route.continue();
  });
  await open(page);
  await page.getByRole('combobox', { name: 'Model', exact: true }).selectOption('gpt-oss-120b');
  await expect(page.getByText('the benchmarks did not load')).toBeVisible();
  await page.getByRole('button', { name: 'Retry' }).click();
  await expect(verdictOf(page)).toContainText('gpt-oss-120b');
  expect(loaded).toEqual(['gpt-oss-120b', 'gpt-oss-120b']);
});

test('a figure opens to its formula, source and launch command', async ({ page }) => {
  await open(page);
  await verdictOf(page).getByRole('button', { name: '$8,184' }).click();
  const dialog = page.getByRole('dialog');
  for (const text of ['2 GPUs × $5.40/h × 730 h = $7,884', 'vLLM 0.10.2 · Oct 2025', 'vllm serve'])
    await expect(dialog).toContainText(text);
  await page.keyboard.press('Escape');
  await expect(verdictOf(page).getByRole('button', { name: '$8,184' })).toBeFocused();
});

test('an unmeasured shape says so, gives a range and offers measured ones', async ({ page }) => {
  await open(page);
  await page.getByRole('button', { name: 'On-prem RAG' }).click();
  await expect(verdictOf(page)).toContainText('80% range');
  await expect(page.locator('#memory')).toContainText(/H200 SXM.*requests/);
  await page.getByRole('button', { name: '7,373 / 922' }).click();
  await expect(page.getByText('Not a measured shape')).toBeHidden();
  await expect(verdictOf(page)).toContainText('InferenceMAX');
});

test('a typed curve drives the bill, once its engine and GPU are named', async ({ page }) => {
  await open(page);
  await page.getByRole('button', { name: 'Type a curve' }).click();
  const use = page.getByRole('button', { name: 'Use this curve' });
  await fieldOf(page, 'Concurrency, row 1').fill('32');
  await expect(use).toBeDisabled();
  await page.getByLabel('Engine measured').selectOption('vllm');
  await expect(use).toBeDisabled();
  await page.getByLabel('GPU measured').selectOption('h200');
  await use.click();
  await expect(page.getByText('Row 1 needs both')).toBeVisible();
  await fieldOf(page, 'Output tok/s, whole replica, row 1').fill('800');
  await use.click();
  await expect(verdictOf(page)).toContainText('Run vLLM on 4 × H200 SXM');
  await expect(verdictOf(page)).toContainText('your typed curve');
});

test('a typed curve is recorded under the inputs, even while the results are behind them', async ({ page }) => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/api/v1/curves/*', (route) => held.then(() => route.continue()));
  await open(page);
  await page.getByRole('combobox', { name: 'Model', exact: true }).selectOption('llama-3.1-8b');
  await fieldOf(page, 'Tokens in').fill('2000');
  await expect(page.getByRole('button', { name: 'Pin to compare' })).toBeDisabled();
  await typeCurve(page, { engine: 'vllm', gpu: 'h200', concurrency: 32, outputTokPerS: 3000 });
  release();
  await expect(verdictOf(page)).toContainText('Llama 3.1 8B');
  await expect(verdictOf(page)).toContainText('Measured (your typed curve)');
  await expect(page.getByRole('group', { name: 'Your curves' })).toContainText('2,000 in, 922 out');
});

test('the table sorts, and the GPUs at hand get a capacity', async ({ page }) => {
  await open(page);
  const table = page.locator('#options');
  await table.getByRole('button', { name: 'TTFT, ms' }).click();
  await expect(table.getByRole('columnheader', { name: 'TTFT, ms' })).toHaveAttribute('aria-sort', 'ascending');
  const ttfts = await table.locator('tbody tr td:nth-child(8)').allTextContents();
  const figures = ttfts.map((text) => Number(text.replace(',', '')));
  expect(figures.length).toBeGreaterThan(5);
  expect(figures).toEqual(figures.toSorted((a, b) => a - b));
  await page.getByRole('combobox', { name: 'Your GPU' }).selectOption('h200');
  await expect(page.locator('#existing').getByRole('row', { name: /^vLLM/ })).toContainText('at least 102');
});
