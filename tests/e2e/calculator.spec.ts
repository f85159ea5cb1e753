import { expect, test } from '@playwright/test';
import { scenarioInAddress } from '../support/address';
import { FIRST, MEASURED } from '../support/measured';
import {
  answerTo,
  button,
  fieldOf,
  open,
  pickModel,
  showEvidence,
  tryExample,
  unfold,
  verdictOf,
} from '../support/page';
import { typeCurve } from '../support/typed-curve';

/** Opens a link with only its first-load script, and gives the function that lets the rest through. */
async function openWithFirstLoadOnly(page, scenario) {
  const { link } = await answerTo(page, scenario);
  const html = await (await page.request.get(link)).text();
  const isLater = (request) => request.url().endsWith('.js') && !html.includes(request.url().split('/').at(-1));
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const held = page.waitForRequest(isLater);
  await page.route('**/*.js', async (route) => {
    if (isLater(route.request())) await released;
    await route.continue();
  });
  await page.goto(link, { waitUntil: 'domcontentloaded' });
  await held;
  return release;
}

test('a link is answered without JavaScript', async ({ browser }) => {
  const page = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
  await page.goto((await answerTo(page, MEASURED)).link);
  await expect(verdictOf(page)).toContainText('Run vLLM on 2 × H200 SXM');
  await expect(verdictOf(page)).toContainText('$8,184');
  await expect(page.locator('[data-bill=rented]')).toContainText('$8,184');
});

test('the first-load script alone answers an edit, and the chart comes after', async ({ page }) => {
  const release = await openWithFirstLoadOnly(page, MEASURED);
  await fieldOf(page, 'Output tokens per month').fill('7B');
  await expect(verdictOf(page)).toContainText('$16,369');
  await expect(page.locator('[data-bill=rented]')).toContainText('$16,369');
  await expect(page.getByRole('application')).toHaveCount(0);
  release();
  await expect(page.getByRole('application', { name: 'The monthly bills' })).toBeVisible();
});

test('a bad value in a closed fold is named, and one click shows it', async ({ page }) => {
  await open(page, MEASURED);
  await unfold(page, 'Load');
  await fieldOf(page, 'Headroom').fill('lots');
  await unfold(page, 'Load');
  await expect(page.getByText('“Headroom” needs fixing')).toBeVisible();
  await button(page, 'Show the field').click();
  await expect(fieldOf(page, 'Headroom')).toBeFocused();
});

test('volume and cadence flip the verdict, and the slider works by keyboard', async ({ page }) => {
  await open(page, MEASURED);
  for (let press = 0; press < 3; press++)
    await page.getByRole('slider', { name: 'Traffic slider' }).press('ArrowRight');
  await expect(fieldOf(page, 'Output tokens per month')).toHaveValue('3.5B');
  await expect(verdictOf(page)).toContainText('Run TensorRT-LLM');
  await fieldOf(page, 'Model changes per month').fill('40');
  await expect(verdictOf(page)).toContainText('Run vLLM');
});

test('a bad value is explained, and the last answer stays, marked stale', async ({ page }) => {
  await open(page, MEASURED);
  for (const [text, message] of [
    ['', 'Enter a number'],
    ['-5', 'Must be from 1'],
    ['lots', 'not a number'],
    ['1e30', 'Must be from 1'],
  ]) {
    await fieldOf(page, 'Input tokens').fill(text);
    await expect(page.getByRole('region', { name: 'Your scenario' }).getByRole('alert')).toContainText(message);
    await expect(page.getByText('Stale:')).toBeVisible();
    await expect(verdictOf(page)).toContainText('$8,184');
  }
  await tryExample(page, 'Published 70B comparison');
  await expect(fieldOf(page, 'Input tokens')).toHaveValue('512');
  await expect(page.getByText('Stale:')).toBeHidden();
});

test('the published comparison comes with its warning', async ({ page }) => {
  await open(page, MEASURED);
  await tryExample(page, 'Published 70B comparison');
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
    loaded.push(new URL(route.request().url()).pathname.split('/').at(-1));
    return loaded.length === 1 ? route.fulfill({ status: 503 }) : route.continue();
  });
  await open(page, MEASURED);
  await pickModel(page, 'gpt oss 120');
  await expect(page.getByText('the benchmarks did not load')).toBeVisible();
  await page.getByRole('button', { name: 'Retry' }).click();
  await expect(verdictOf(page)).toContainText('gpt-oss-120b');
  expect(loaded).toEqual(['gpt-oss-120b', 'gpt-oss-120b']);
});

test('a figure opens to its formula, source and launch command', async ({ page }) => {
  await open(page, MEASURED);
  await verdictOf(page).getByRole('button', { name: '$8,184' }).click();
  const dialog = page.getByRole('dialog');
  for (const text of ['2 GPUs × $5.40/h × 730 h = $7,884', 'vLLM 0.10.2 · Oct 2025', 'vllm serve'])
    await expect(dialog).toContainText(text);
  await page.keyboard.press('Escape');
  await expect(verdictOf(page).getByRole('button', { name: '$8,184' })).toBeFocused();
});

test('a typed curve drives the bill, once its engine and GPU are named', async ({ page }) => {
  await open(page, FIRST, 'Measure');
  await page.getByRole('button', { name: 'Type a curve' }).click();
  const use = page.getByRole('button', { name: 'Use this curve' });
  await fieldOf(page, 'Concurrency, row 1').fill('32');
  await expect(use).toBeDisabled();
  await page.getByLabel('Engine measured').selectOption('vllm');
  await expect(use).toBeDisabled();
  await page.getByLabel('GPU measured').selectOption('h200');
  await use.click();
  await expect(page.getByText('Row 1 needs both')).toBeVisible();
  await fieldOf(page, 'Output tokens/s, whole replica, row 1').fill('800');
  await use.click();
  await expect(verdictOf(page)).toContainText('Run vLLM on 4 × H200 SXM');
  await expect(await showEvidence(page)).toContainText('your typed curve');
});

test('a typed curve is recorded under the inputs, even while the results are behind them', async ({ page }) => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/api/v1/curves/*', (route) => held.then(() => route.continue()));
  await open(page, MEASURED);
  await pickModel(page, 'Llama 3.1 8B');
  await fieldOf(page, 'Input tokens').fill('2000');
  await expect(page.getByRole('button', { name: 'Pin to compare' })).toBeDisabled();
  await typeCurve(page, { engine: 'vllm', gpu: 'h200', concurrency: 32, outputTokPerS: 3000 });
  release();
  await expect(verdictOf(page)).toContainText('Llama 3.1 8B');
  await expect(await showEvidence(page)).toContainText('your typed curve');
  await expect(page.getByRole('group', { name: 'Your curves' })).toContainText('2,000 in, 922 out');
});

test("the picker searches, marks models with runs, and takes the maker's FP8", async ({ page }) => {
  await open(page, MEASURED);
  const picker = page.getByRole('combobox', { name: 'Model', exact: true });
  await picker.pressSequentially('llama 3.3');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([/^Llama 3.3 70B has runs/, /^Your own/]);
  await picker.press('Escape');
  await expect(picker).toHaveValue('Llama 3.3 70B');

  await pickModel(page, 'glm 4.6');
  await expect(verdictOf(page)).toContainText('GLM-4.6, FP8');
});

test('an estimate is rounded, and the nearest measured lengths keep the shared prefix', async ({ page }) => {
  const traffic = { inputTokens: 20_000, outputTokens: 500, sharedPrefixShare: 0.4 };
  await open(page, { ...FIRST, traffic, target: { ttftMs: null } });
  await expect(page.locator('[data-figure=total]')).toHaveText(/^≈\$\d,?\d[0,]+$/);
  await expect(await showEvidence(page)).toContainText('80% range');
  await page.getByText('Nearest measured:').getByRole('button').click();
  await expect(page.getByText('Nearest measured:')).toBeHidden();
  await expect.poll(async () => (await scenarioInAddress(page)).traffic.inputTokens).not.toBe(20_000);
  expect((await scenarioInAddress(page)).traffic.sharedPrefixShare).toBe(0.4);
});

test('one click takes a saving, or lets a cheaper GPU win', async ({ page }) => {
  await open(page, { ...FIRST, precision: 'bf16', traffic: { outputTokensPerMonth: 1e11 } });
  await verdictOf(page)
    .getByRole('button', { name: /^FP8: / })
    .click();
  await expect(verdictOf(page)).toContainText('Llama 3.3 70B, FP8');

  // A link's own list prices, so that a GPU which has had no run is by far the cheapest.
  const listed = { date: '2026-10-19', provider: null, billing: 'on-demand', gpuHourUsd: { 'rtx-3090': 0.01 } };
  await open(page, { model: 'mistral-7b', prices: { listed } });
  await (await showEvidence(page)).getByRole('button', { name: /^Allow .*3090/ }).click();
  await expect(verdictOf(page).getByRole('heading')).toContainText('3090');
});

test("an example keeps the user's currency and curves", async ({ page }) => {
  await open(page, { ...FIRST, currency: { code: 'EUR', perUsd: 0.5 } });
  await typeCurve(page, { engine: 'vllm', gpu: 'h200', concurrency: 32, outputTokPerS: 800 });
  await tryExample(page, '8B sweep');
  await expect(verdictOf(page)).toContainText(/Llama 3.1 8B.*€/);
  await expect(page.getByRole('group', { name: 'Your curves' })).toContainText('typed');
});

test('an odd currency and a name cut inside an emoji draw the same on the server and in the browser', async ({
  page,
}) => {
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  await open(page, { ...MEASURED, currency: { code: 'XCG', perUsd: 2 }, fineTune: { name: 'bot 🚀'.slice(0, -1) } });
  await expect(verdictOf(page)).toContainText('XCG 16,36');
  expect(faults).toEqual([]);
});

test('the table sorts, and the GPUs at hand get a capacity', async ({ page }) => {
  await open(page, FIRST, 'Hardware');
  const table = page.locator('#options');
  await table.getByRole('button', { name: 'TTFT, ms' }).click();
  await expect(table.getByRole('columnheader', { name: 'TTFT, ms' })).toHaveAttribute('aria-sort', 'ascending');
  const column = (await table.getByRole('columnheader').allTextContents()).findIndex((title) =>
    title.startsWith('TTFT'),
  );
  const ttfts = await table.locator(`tbody tr td:nth-child(${column + 1})`).allTextContents();
  const figures = ttfts.map((text) => Number(text.replace(/[≈,]/g, '')));
  expect(figures.length).toBeGreaterThan(5);
  expect(figures).toEqual(figures.toSorted((a, b) => a - b));
  await page.getByRole('combobox', { name: 'Your GPU' }).selectOption('h200');
  await expect(page.locator('#existing').getByRole('row', { name: /^vLLM/ })).toContainText(/replicas? of/);
});

test('while the inputs keep moving, no earlier figure stands beside the new bill', async ({ page }) => {
  await page.clock.install();
  await open(page, { model: 'qwen3-32b', traffic: { requestsPerDay: 20_000 } });
  const finding = page.locator('[data-leading-finding]');
  const before = await finding.innerText();
  // With the timers stopped, the inputs never pause.
  await page.clock.pauseAt(Date.now() + 60_000);
  await fieldOf(page, 'Requests per day').fill('10M');
  await expect(finding).toBeHidden();
  await page.clock.resume();
  await expect(finding).toBeVisible();
  await expect(finding).not.toHaveText(before);
});
