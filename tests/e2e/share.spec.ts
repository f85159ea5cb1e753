import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import Papa from 'papaparse';
import { compress } from '@/lib/link/compress';
import { formatToken } from '@/lib/link/token';
import { startApp } from '../support/server-process';
import { typeCurve } from '../support/typed-curve';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const field = (page, name) => page.getByRole('textbox', { name, exact: true });
const verdictOf = (page) => page.getByRole('region', { name: 'Verdict' });
const volumeOf = (page) => field(page, 'Output tokens a month');
const metaOf = (page, property) => page.locator(`head meta[property="${property}"]`).getAttribute('content');
const planByCommand = (argument, input?) =>
  JSON.parse(
    execFileSync(process.execPath, ['dist/cli.cjs', 'plan', argument, '--json'], { input, stdio: 'pipe' }).toString(),
  );
const linkOf = async (request, data) => (await (await request.post('/api/v1/plan', { data })).json()).link;

async function open(page, link = '/') {
  await page.goto(link);
  await expect(page.getByRole('heading', { name: 'Your own numbers' })).toBeVisible();
  await expect(page).toHaveURL(/\?s=/);
}

/** Waits for the address to follow an edit. */
async function edit(page, change) {
  const before = page.url();
  await change();
  await expect(page).not.toHaveURL(before);
}

async function saved(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return download.path();
}

async function copiedLink(page) {
  await button(page, 'Share').click();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'Copy the link').click();
  await expect(button(page, 'Copy the link')).toHaveText('Copied');
  await button(page, 'Close').click();
  return page.evaluate(() => navigator.clipboard.readText());
}

test('a copied link gives the same figures in a fresh browser, the CLI and the API', async ({
  page,
  browser,
  request,
}) => {
  await open(page);
  await volumeOf(page).fill('7B');
  await typeCurve(page, { engine: 'trtllm', gpu: 'h200', concurrency: 32, outputTokPerS: 800 });
  await expect(verdictOf(page)).toContainText('your typed curve');
  const link = await copiedLink(page);
  await expect(page).toHaveURL(link);
  const shown = await verdictOf(page).innerText();

  for (const javaScriptEnabled of [true, false]) {
    const fresh = await (await browser.newContext({ javaScriptEnabled })).newPage();
    await fresh.goto(link);
    expect(await verdictOf(fresh).innerText()).toBe(shown);
    await fresh.context().close();
  }

  const answer = planByCommand(link);
  expect(await (await request.post('/api/v1/plan', { data: { link } })).json()).toEqual(answer);
  expect(link.endsWith(answer.link)).toBe(true);
  expect(shown).toContain(answer.verdict.headline);
  expect(shown).toContain(`$${Math.round(answer.verdict.option.monthlyUsd.total).toLocaleString('en-US')}`);
});

test('reload, Back and Forward work, and a drag is one step', async ({ page }) => {
  await open(page);
  const entries = () => page.evaluate(() => history.length);
  const atFirst = await entries();
  await edit(page, () => volumeOf(page).fill('7B'));
  const model = page.getByRole('combobox', { name: 'Model', exact: true });
  await model.focus();
  await edit(page, () => model.selectOption('gpt-oss-120b'));

  const { x, y, width, height } = await page.getByRole('slider', { name: 'Traffic slider' }).boundingBox();
  await page.mouse.move(x + width * 0.6, y + height / 2);
  await edit(page, () => page.mouse.down());
  for (const share of [0.7, 0.8, 1]) {
    await edit(page, () => page.mouse.move(x + width * share, y + height / 2, { steps: 10 }));
  }
  await page.mouse.up();
  await expect(page).toHaveURL(await copiedLink(page));
  expect(await entries()).toBe(atFirst + 3);

  await page.goBack();
  await expect(volumeOf(page)).toHaveValue('7B');
  await page.goForward();
  await expect(volumeOf(page)).toHaveValue('1T');
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Your own numbers' })).toBeVisible();
  await expect(volumeOf(page)).toHaveValue('1T');
  const refetched = [];
  page.on('request', (request) => new URL(request.url()).pathname === '/' && refetched.push(request.url()));
  await page.goBack();
  await expect(volumeOf(page)).toHaveValue('7B');
  await page.goBack();
  await expect(verdictOf(page)).toContainText('Llama 3.3 70B');
  await page.goBack();
  await expect(volumeOf(page)).toHaveValue('3B');
  await expect(page).toHaveTitle(/^Run vLLM on 2 × H200 SXM: \$8,184 a month/);
  expect([await entries(), refetched]).toEqual([atFirst + 3, []]);
});

test('a working that is open keeps to its own figures when Back changes the page', async ({ page }) => {
  await open(page);
  await edit(page, () => volumeOf(page).fill('7B'));
  await expect(verdictOf(page)).toContainText('$16,369');
  await button(verdictOf(page), 'Show the working').click();
  const working = page.getByRole('dialog');
  await expect(working).toContainText('$16,369 ÷ 7B tokens');
  await page.goBack();
  await expect(page.locator('#verdict')).toContainText('$8,184');
  await expect(working).toContainText('$16,369 ÷ 7B tokens');
});

test('a call to the server leaves the address as it is', async ({ page }) => {
  await open(page);
  await edit(page, () => volumeOf(page).fill('7B'));
  const link = page.url();
  await button(page, 'Probe an endpoint').click();
  await page.getByLabel('Endpoint URL').fill('not an address');
  await page.getByLabel('API key').fill('sk-secret');
  expect([page.url(), await copiedLink(page)]).toEqual([link, link]);
});

test('a bad link names its cause and shows no figures', async ({ page, request }) => {
  const link = await linkOf(request, {});
  const holding = (text, version = 1) => `/?s=${formatToken({ version, body: compress(text) })}`;
  for (const [address, cause] of [
    [link.slice(0, -4), 'cut short'],
    [link.replace(/.(?=.{12}$)/, '~'), 'damaged'],
    [holding(' '.repeat(2e6)), 'too large'],
    [holding('{}', 99), 'newer release'],
    ['/?s=long', 'cut short'],
    [link.replace('/', '/embed/cost').slice(0, -4), 'cut short'],
  ]) {
    await page.goto(address);
    await expect(page.getByRole('main').getByRole('alert')).toContainText(cause);
    await expect(page.getByRole('main')).not.toContainText('$');
  }
});

test('a link too long for a query opens from the fragment, in the page and in a widget', async ({ page, request }) => {
  const points = (n) =>
    Array.from({ length: 64 }, (_, i) => ({
      concurrency: i + 1,
      outputTokPerS: (i + 1) * (25 + Math.sin(n + i * 24)),
    }));
  const conditions = { model: 'llama-3.3-70b', precision: 'fp8', gpu: 'h200', inputTokens: 922, outputTokens: 922 };
  const curves = Array.from({ length: 12 }, (_, n) => ({ ...conditions, engine: 'vllm', points: points(n) }));
  const link = await linkOf(request, { curves });
  expect(link).toContain('s=long#');
  const { headline } = planByCommand('-', link).verdict;

  await page.goto(link.slice(0, -9));
  await expect(page.getByRole('main').getByRole('alert')).toContainText('cut short');
  await open(page, link);
  await expect(verdictOf(page)).toContainText(headline);
  await verdictOf(page).getByRole('link', { name: 'rented GPUs' }).click();
  expect(page.url()).toContain(link);
  await edit(page, () => volumeOf(page).fill('70B'));
  await page.goBack();
  await expect(volumeOf(page)).toHaveValue('3B');

  await page.goto(link.replace('/', '/embed/cost'));
  await expect(page.getByRole('heading', { name: headline })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Open in Tokenbill' })).toHaveAttribute('href', link);
});

test('a link from older data says so, and keeps its address', async ({ page }) => {
  const link = `/?s=${formatToken({ version: 1, body: compress('{"benchmarksDate":"2026-01-01","scenario":{}}') })}`;
  await open(page, link);
  await expect(page.getByText('is newer than this link')).toBeVisible();
  await expect(page).toHaveURL(link);
});

test('a comparison travels in one link', async ({ page, browser }) => {
  await open(page);
  await button(page, 'Pin to compare').click();
  await page.getByRole('combobox', { name: 'Model', exact: true }).selectOption('gpt-oss-120b');
  const comparison = page.locator('#comparison');
  await expect(comparison).toContainText('Model: Llama 3.3 70B, FP8 → gpt-oss-120b');
  await expect(comparison.getByRole('row', { name: /^A month/ })).toContainText(/\$8,184.*\$.*less/);
  expect((await new AxeBuilder({ page }).include('#comparison').analyze()).violations).toEqual([]);

  const fresh = await (await browser.newContext()).newPage();
  await open(fresh, await copiedLink(page));
  expect(await fresh.locator('#comparison').innerText()).toBe(await comparison.innerText());
  await button(fresh, 'Swap them').click();
  await expect(fresh.locator('#comparison').getByRole('row', { name: /^A month/ })).toContainText(/\$8,184.*more/);
  await button(fresh, 'Unpin').click();
  await expect(fresh.locator('#comparison')).toBeHidden();
});

test('a link unfurls with its verdict, a picture and oEmbed, and its names stay text', async ({ page, request }) => {
  const name = '</script><img src=x onerror=alert(1)>"🦙';
  await open(page, await linkOf(request, { gpus: ['h200'], fineTune: { name } }));
  expect(await metaOf(page, 'og:title')).toBe('Run vLLM on 2 × H200 SXM: $8,184 a month');
  expect(await metaOf(page, 'og:description')).toContain(name);
  await expect(verdictOf(page)).toContainText(name);
  await expect(page.locator('img')).toHaveCount(0);

  const picture = await request.get(await metaOf(page, 'og:image'));
  expect((await picture.body()).toString('latin1', 1, 4)).toBe('PNG');
  const oEmbed = await request.get(
    await page.locator('head link[type="application/json+oembed"]').getAttribute('href'),
  );
  expect((await oEmbed.json()).html).toContain('/embed/cost?s=');
});

test('the CSV is the table on the screen', async ({ page }) => {
  await open(page);
  const table = page.locator('#options');
  await button(table, 'TTFT, ms').click();
  const shown = await table
    .locator('tr')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.replace('\u00a0↑', ''))));
  const text = readFileSync(await saved(page, button(table, 'Save CSV')), 'utf8');
  expect(Papa.parse(text, { skipEmptyLines: true }).data).toEqual(shown);
});

test('a saved scenario opens in the page and the CLI, and a bad file changes nothing', async ({ page }) => {
  await open(page);
  await volumeOf(page).fill('7B');
  const link = await copiedLink(page);
  await button(page, 'Share').click();
  const path = await saved(page, button(page, 'Save JSON'));
  expect(planByCommand(path)).toEqual(planByCommand(link));

  await open(page);
  const choose = async (file) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Open a scenario').click()]);
    await chooser.setFiles(file);
  };
  await choose(path);
  await expect(page).toHaveURL(link);
  await choose({ name: 'bad.json', mimeType: 'application/json', buffer: Buffer.from('{"trafic":{}}') });
  await expect(page.getByRole('dialog')).toContainText('trafic: unknown field');
  await button(page, 'Close').click();
  await expect(volumeOf(page)).toHaveValue('7B');
});

test('a saved chart has its lines and its source line', async ({ page }) => {
  await open(page);
  const chart = page.locator('[data-chart]', { hasText: 'What does speed cost?' });
  await chart.locator('.recharts-line').first().waitFor();
  const png = readFileSync(await saved(page, chart.getByRole('button', { name: 'Save PNG' })));
  const { plot, source } = await chart.evaluate(async (figure, base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const frame = figure.getBoundingClientRect();
    const context = new OffscreenCanvas(frame.width, frame.height).getContext('2d');
    context.drawImage(image, 0, 0, image.width / 2, image.height / 2);
    const count = (selector, matches) => {
      const { x, y, width, height } = figure.querySelector(selector).getBoundingClientRect();
      const { data } = context.getImageData(x - frame.x, y - frame.y, width, height);
      return data.filter((red, i) => i % 4 === 0 && data[i + 3] > 0 && matches(red, data[i + 2])).length;
    };
    return {
      plot: count('svg', (red, blue) => Math.abs(red - blue) > 80),
      source: count('[data-chart-source]', (red) => red < 200),
    };
  }, png.toString('base64'));
  expect(plot).toBeGreaterThan(300);
  expect(source).toBeGreaterThan(300);
});

test('the page prints as a short memo', async ({ page }) => {
  await open(page);
  await page.emulateMedia({ media: 'print' });
  await expect(verdictOf(page)).toBeVisible();
  const assumptions = page.getByRole('region', { name: 'Assumptions' });
  for (const text of ['3B output tokens a month', '$150 an hour, assumed', 'InferenceMAX', page.url()]) {
    await expect(assumptions).toContainText(text);
  }
  await expect(page.locator('input:visible, select:visible')).toHaveCount(0);
  expect((await page.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(1);
});

test('the dialog previews a widget, and warns of a loopback address', async ({ page }) => {
  await open(page);
  await button(page, 'Share').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Readers cannot reach');
  for (const [widget, text] of Object.entries({ 'Compile tax': 'Compiling adds', Compare: 'tok/s a replica' })) {
    await button(dialog, widget).click();
    await expect(page.frameLocator('dialog iframe').getByText(text).first()).toBeVisible();
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  }
});

test('TOKENBILL_PUBLIC_URL is the address in links, snippets and previews', async ({ page }) => {
  const origin = 'https://tokenbill.example';
  const app = await startApp({ env: { TOKENBILL_PUBLIC_URL: origin } });
  try {
    await open(page, app.url);
    expect(await metaOf(page, 'og:image')).toBe(`${origin}/api/v1/image`);
    await button(page, 'Share').click();
    await expect(page.locator('dialog code')).toContainText([`${origin}/?s=`, `src="${origin}/embed.js"`]);
    await expect(page.getByRole('dialog')).not.toContainText('Readers cannot reach');
    const link = page.frameLocator('dialog iframe').getByRole('link', { name: 'Open in Tokenbill' });
    expect(await link.getAttribute('href')).toContain(`${origin}/?s=`);
  } finally {
    app.stop();
  }
});
