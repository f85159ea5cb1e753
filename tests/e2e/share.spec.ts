import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import Papa from 'papaparse';
import { compress } from '@/lib/link/compress';
import { formatToken } from '@/lib/link/token';
import { saved } from '../support/downloads';
import { MEASURED } from '../support/measured';
import { button, fieldOf, isFirefox, linkOf, typeInto, verdictOf } from '../support/page';
import { PROBE_SECRET } from '../support/probe-secret';
import { startApp } from '../support/server-process';

const volumeOf = (page) => fieldOf(page, 'Output tokens per month');
const metaOf = (page, property) => page.locator(`head meta[property="${property}"]`).getAttribute('content');
const planByCommand = (argument, input?) =>
  JSON.parse(
    execFileSync(process.execPath, ['dist/cli.cjs', 'plan', argument, '--json'], { input, stdio: 'pipe' }).toString(),
  );

/** The tabs' contents mount once the page is live, so typing will then be heard. */
async function open(page, link?) {
  await page.goto(link ?? (await linkOf(page.request, MEASURED)));
  await expect(page.getByRole('tabpanel').getByRole('heading').first()).toBeVisible();
  await expect(page).toHaveURL(/[?&]s=/);
}

const openTab = (page, name) => page.getByRole('tab', { name }).click();

async function pickModel(page, name) {
  await typeInto(page.getByRole('combobox', { name: 'Model', exact: true }), name);
  await page.getByRole('option', { name }).first().click();
}

/** Waits for the address to follow an edit. */
async function edit(page, change) {
  const before = page.url();
  await change();
  await expect(page).not.toHaveURL(before);
}

async function copiedLink(page) {
  await button(page, 'Share').click();
  if (!isFirefox(page)) await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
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
  await typeInto(volumeOf(page), '7B');
  await expect(verdictOf(page)).toContainText('$16,369');
  const link = await copiedLink(page);
  await expect(page).toHaveURL(link);
  const figuresOf = (each) => verdictOf(each).locator('h2, [data-figure]').allInnerTexts();
  const shown = await figuresOf(page);

  const fresh = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
  await fresh.goto(link);
  expect(await figuresOf(fresh)).toEqual(shown);
  await fresh.context().close();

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
  await edit(page, () => typeInto(volumeOf(page), '7B'));
  await openTab(page, 'Hardware');
  await edit(page, () => pickModel(page, 'gpt-oss-120b'));

  const { x, y, width, height } = await page.getByRole('slider', { name: 'Traffic slider' }).boundingBox();
  await page.mouse.move(x + width * 0.6, y + height / 2);
  await edit(page, () => page.mouse.down());
  for (const share of [0.7, 0.8, 1]) {
    await edit(page, () => page.mouse.move(x + width * share, y + height / 2, { steps: 10 }));
  }
  await page.mouse.up();
  const { search } = new URL(await copiedLink(page));
  await expect(page).toHaveURL(`/${search}`);
  expect(search).toContain('tab=hardware');
  expect(await entries()).toBe(atFirst + 3);

  await page.goBack();
  await expect(volumeOf(page)).toHaveValue('7B');
  await page.goForward();
  await expect(volumeOf(page)).toHaveValue('1T');
  await page.reload();
  await expect(page.locator('#options')).toBeVisible();
  await expect(volumeOf(page)).toHaveValue('1T');
  await page.waitForFunction(() => history.state === null);
  const refetched = [];
  page.on('request', (request) => new URL(request.url()).pathname === '/' && refetched.push(request.url()));
  await page.goBack();
  await expect(volumeOf(page)).toHaveValue('7B');
  await page.goBack();
  await expect(verdictOf(page)).toContainText('Llama 3.3 70B');
  await page.goBack();
  await expect(volumeOf(page)).toHaveValue('3B');
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Engines');
  await expect(page).toHaveTitle(/^Run vLLM on 2 × H200 SXM: \$8,184 per month/);
  expect([await entries(), refetched]).toEqual([atFirst + 3, []]);
});

test('a working that is open keeps to its own figures when Back changes the page', async ({ page }) => {
  await open(page);
  await edit(page, () => typeInto(volumeOf(page), '7B'));
  await expect(verdictOf(page)).toContainText('$16,369');
  await button(verdictOf(page), '$16,369').click();
  const working = page.getByRole('dialog');
  await expect(working).toContainText('$16,369 ÷ 7B tokens');
  await page.goBack();
  await expect(page.locator('#verdict')).toContainText('$8,184');
  await expect(working).toContainText('$16,369 ÷ 7B tokens');
});

test('a call to the server leaves the address as it is', async ({ page }) => {
  await page.goto(`/#probe-secret=${PROBE_SECRET}`);
  await open(page);
  await edit(page, () => typeInto(volumeOf(page), '7B'));
  const link = page.url();
  await openTab(page, 'Measure');
  await button(page, 'Probe an endpoint').click();
  await typeInto(page.getByLabel('Endpoint URL'), 'not an address');
  await typeInto(page.getByLabel('API key'), 'sk-secret');
  expect(page.url()).toBe(`${link}&tab=measure`);
  expect(await copiedLink(page)).toBe(link.replace('?', '?tab=measure&'));
});

test('a mangled link opens, in the page and in a widget', async ({ page, request }) => {
  const [, token] = (await linkOf(request, MEASURED)).split('=');
  for (const path of ['/', '/embed/cost']) {
    for (const start of ['%3Fs=', '?s%3D', '?a=1&amp;s=', '?%20s=', '?S=']) {
      expect(await (await request.get(path + start + token)).text()).toMatch(/<main.*\$8,184/s);
    }
  }
  await page.goto(`/#s=${token}`);
  await expect(verdictOf(page)).toContainText('$8,184');
});

test('a moment offline costs only the part that could not load, which can try again', async ({ page }) => {
  await open(page);
  await page.getByRole('application', { name: 'The winning engine' }).waitFor();
  await page.route('**/*', (route) => route.abort());
  await button(page, 'Share').click();
  await expect(page.getByText('This part did not load')).toBeVisible();
  await expect(verdictOf(page)).toContainText('$8,184');
  await page.unroute('**/*');
  await button(page, 'Try again').click();
  await expect(page.getByRole('dialog')).toContainText('Put it in a post');
});

test('a bad link names its cause and shows no figures', async ({ page, request }) => {
  const link = await linkOf(request, {});
  const holding = (text, version = 1) => `/?s=${formatToken({ version, body: compress(text) })}`;
  for (const [address, cause] of [
    [link.slice(0, -4), 'cut short'],
    [link.replace(/.(?=.{12}$)/, '~'), 'damaged'],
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
  await openTab(page, 'Hardware');
  expect(new URL(page.url()).hash).toBe(link.slice(link.indexOf('#')));
  await edit(page, () => typeInto(volumeOf(page), '70B'));
  await page.goBack();
  await expect(volumeOf(page)).toHaveValue('3B');

  await page.goto(link.replace('/', '/embed/cost'));
  await expect(page.getByRole('heading', { name: headline })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Open in Tokenbill' })).toHaveAttribute('href', link);
});

test('a link from an older method says so, in the page and in a widget, and keeps its address', async ({ page }) => {
  const query = `?s=${formatToken({ version: 1, body: compress('{"scenario":{}}') })}`;
  await open(page, `/${query}`);
  await expect(page.getByText('The method has changed')).toBeVisible();
  await expect(page).toHaveURL(`/${query}`);
  await page.goto(`/embed/cost${query}`);
  await expect(page.getByText('The method has changed')).toBeVisible();
});

test('a comparison travels in one link, and in one file', async ({ page }) => {
  await open(page);
  await button(page, 'Pin to compare').click();
  const comparison = page.locator('#comparison');
  await page.locator('summary').getByText('Prices', { exact: true }).click();
  await page.getByLabel('Show results in').selectOption('EUR');
  await typeInto(page.getByLabel('One US dollar is'), '0.5');
  await expect(comparison).toContainText('€4,092');
  await expect(comparison.getByRole('listitem')).toHaveText([/^Change an input/]);
  await typeInto(volumeOf(page), '7B');
  await expect(comparison.getByRole('listitem')).toHaveText(['Output tokens per month: 3B → 7B']);
  expect((await new AxeBuilder({ page }).include('#comparison').analyze()).violations).toEqual([]);
  const shown = await comparison.innerText();

  const link = await copiedLink(page);
  await button(page, 'Share').click();
  const path = await saved(page, button(page, 'Save JSON'));
  expect({ ...planByCommand(path), notices: [] }).toEqual({ ...planByCommand(link), notices: [] });

  await open(page, link);
  await expect(comparison).toHaveText(shown, { useInnerText: true });
  await button(page, 'Swap them').click();
  await expect(comparison.getByRole('row', { name: /^Per month/ })).toContainText(/\$16,369.*\$8,184.*less/);
  await button(page, 'Unpin').click();
  await expect(comparison).toBeHidden();

  const choose = async (file) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Open a scenario').click()]);
    await chooser.setFiles(file);
  };
  await choose(path);
  await expect(comparison).toHaveText(shown, { useInnerText: true });
  await expect(page).toHaveURL(link);
  await choose({ name: 'bad.json', mimeType: 'application/json', buffer: Buffer.from('{"trafic":{}}') });
  await expect(page.getByRole('dialog')).toContainText('trafic: unknown field');
  await button(page, 'Close').click();
  await expect(volumeOf(page)).toHaveValue('7B');
});

test('a link unfurls with its verdict, a picture and oEmbed, and its names stay text', async ({ page, request }) => {
  const name = '</script><img src=x onerror=alert(1)>"🦙';
  await open(page, await linkOf(request, { ...MEASURED, fineTune: { name } }));
  expect(await metaOf(page, 'og:title')).toBe('Run vLLM on 2 × H200 SXM: $8,184 per month');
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

test('the CSV has every set-up, and a saved chart has its lines and a caption', async ({ page }) => {
  const link = await linkOf(page.request, { model: 'gpt-oss-120b' });
  await open(page, link);
  await openTab(page, 'Hardware');
  const text = readFileSync(await saved(page, button(page, 'Save CSV')), 'utf8');
  const rows = Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
  await button(page, `Show all ${rows.length}`).waitFor();
  expect(rows.find((row) => row.Recommended === 'yes')['Total per month (USD)']).toBeCloseTo(
    planByCommand(link).verdict.option.monthlyUsd.total,
    1,
  );

  const chart = page.locator('[data-chart]', { hasText: 'What does speed cost?' });
  await chart.locator('svg path').first().waitFor({ state: 'attached' });
  const png = readFileSync(await saved(page, chart.getByRole('button', { name: 'Save PNG' })));
  const { coloured, caption } = await page.evaluate(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const count = (top, height, matches) => {
      const { data } = context.getImageData(0, top, image.width, height);
      return data.filter((red, i) => i % 4 === 0 && data[i + 3] > 0 && matches(red, data[i + 2])).length;
    };
    return {
      coloured: count(image.height / 4, image.height / 2, (red, blue) => Math.abs(red - blue) > 80),
      // The last two lines: the picture's type is slightly narrower, which can leave the very last one blank.
      caption: count(image.height - 96, 64, (red) => red < 200),
    };
  }, png.toString('base64'));
  expect(Math.min(coloured, caption)).toBeGreaterThan(300);
});

// Playwright can emulate print in Chromium alone.
test('the page prints as a memo on two sides, whatever tab is open or half typed', { tag: '@chromium' }, async ({
  page,
}) => {
  await open(page, await linkOf(page.request, { ...MEASURED, budgetUsdPerMonth: 20_000 }));
  const link = page.url();
  await openTab(page, 'Hardware');
  await typeInto(volumeOf(page), 'lots');
  await expect(page.getByText('Stale')).toBeVisible();
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('The cost of serving Llama 3.3 70B');
  for (const text of ['$8,184', '$20,000 covers up to', '3B output tokens per month', 'InferenceMAX', link]) {
    await expect(page.getByRole('article')).toContainText(text);
  }
  await expect(page.getByText('Stale')).toBeHidden();
  await expect(page.locator('input:visible, select:visible')).toHaveCount(0);
  expect((await page.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(2);
});

test('the dialog previews a widget, and warns of a loopback address', async ({ page }) => {
  await open(page);
  await button(page, 'Share').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Readers cannot reach');
  await button(dialog, 'Compile tax').click();
  await expect(page.frameLocator('dialog iframe').getByRole('heading', { name: 'The compile tax' })).toBeVisible();
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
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
