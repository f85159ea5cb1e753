import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { WIDGETS } from '@/lib/link/embed/widgets';
import { MEASURED } from '../support/measured';
import { button, fieldOf, isFirefox, linkOf, typeInto } from '../support/page';
import { PROBE_SECRET } from '../support/probe-secret';

const test = base.extend({
  /** Serves a post from a second loopback origin, and opens it. */
  publish: async ({ page }, use) => {
    let html = '';
    const blog = createServer((_request, response) => {
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(html);
    }).listen(0, '127.0.0.1');
    await once(blog, 'listening');
    await use((body) => {
      html = `<!doctype html><title>A post</title><body style="max-width:680px;margin:auto"><h1>A post</h1>${body}`;
      return page.goto(`http://127.0.0.1:${blog.address().port}/`);
    });
    blog.closeAllConnections();
    blog.close();
  },
});

/** The tabs' contents mount once the page is live. */
async function open(page, scenario) {
  await page.goto(await linkOf(page.request, scenario));
  await expect(page.getByRole('tabpanel').getByRole('heading').first()).toBeVisible();
}

/** What an author would copy from the share dialog. */
async function snippets(page, form, widgets = WIDGETS) {
  const dialog = page.getByRole('dialog');
  if (!(await dialog.isVisible())) await button(page, 'Share').click();
  await button(dialog, form).click();
  const texts = [];
  for (const { name } of widgets) {
    await button(dialog, name).click();
    if (form === 'Iframe') await expect(dialog.locator('iframe')).toHaveAttribute('style', /height/);
    texts.push(await dialog.locator('code').last().textContent());
  }
  return texts;
}

/** Waits until a frame is as tall as its content, and gives that height. */
async function fittedHeight(frame) {
  await frame.scrollIntoViewIfNeeded();
  const content = frame.contentFrame().getByRole('main');
  await expect(frame).toHaveAttribute('style', /height/);
  await expect
    .poll(() => content.evaluate((main) => window.innerHeight - Math.ceil(main.getBoundingClientRect().height)))
    .toBe(0);
  return (await frame.boundingBox()).height;
}

const USES = {
  cost: { use: (widget) => typeInto(fieldOf(widget, 'Output tokens per month'), '7B'), shows: '$16,369' },
  'compile-tax': { use: (widget) => typeInto(fieldOf(widget, /speed-up/), '15'), shows: '15% faster' },
  compare: { use: (widget) => typeInto(fieldOf(widget, 'Output tokens per month'), '3.5B'), shows: 'Run TensorRT-LLM' },
  decision: { use: (widget) => widget.getByLabel('The workload is not known yet').check(), shows: /Matches.*Matches/s },
};

test('a post on another origin holds all four widgets, and each works and resizes', async ({ page, publish }) => {
  await open(page, MEASURED);
  const tags = await snippets(page, 'Script');
  const [hosts, faults] = [new Set(), []];
  page.on('request', (request) => hosts.add(new URL(request.url()).hostname));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  await publish(tags.join('<p>Some prose.</p>'));
  await expect(page.locator('iframe')).toHaveCount(4);

  const frameOf = ({ title }) => page.locator(`iframe[title="${title}"]`);
  const heights = async () => {
    const all = [];
    for (const widget of WIDGETS) all.push(await fittedHeight(frameOf(widget)));
    return all;
  };
  const atFirst = await heights();
  for (const widget of WIDGETS) {
    const content = frameOf(widget).contentFrame().getByRole('main');
    const { use, shows } = USES[widget.id];
    await expect(content).not.toContainText(shows);
    await use(content);
    await expect(content).toContainText(shows);
    await expect(content.getByRole('link', { name: 'InferenceMAX' })).toBeVisible();
  }
  const wide = await heights();
  expect(wide).not.toEqual(atFirst);

  // A field's error makes its own widget taller, and no other.
  const volume = fieldOf(frameOf(WIDGETS[0]).contentFrame(), 'Output tokens per month');
  await typeInto(volume, 'lots');
  await expect(volume).toHaveAttribute('aria-invalid', 'true');
  expect((await heights()).map((height, index) => Math.sign(height - wide[index]))).toEqual([1, 0, 0, 0]);

  await page.setViewportSize({ width: 320, height: 800 });
  for (const [index, height] of (await heights()).entries()) expect(height).toBeGreaterThan(wide[index]);

  const link = frameOf(WIDGETS[2]).contentFrame().getByRole('link', { name: 'Open in Tokenbill' });
  const [opened] = await Promise.all([page.context().waitForEvent('page'), link.click()]);
  await expect(fieldOf(opened, 'Output tokens per month')).toHaveValue('3.5B');

  expect([[...hosts], faults]).toEqual([['127.0.0.1'], []]);
  expect(await page.context().storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
  expect(await page.frames()[1].evaluate(() => sessionStorage.length)).toBe(0);
});

test('plain frames fit their widgets, work in a sandbox and mark an owned bill, and a linked image loads', async ({
  page,
  publish,
}) => {
  await open(page, { ...MEASURED, ownership: { isChosen: true } });
  const frames = await snippets(page, 'Iframe');
  const [image] = await snippets(page, 'Image', [WIDGETS[0]]);
  await publish(frames.join('').replace('<iframe', '<iframe sandbox="allow-scripts"') + image);
  for (const frame of await page.locator('iframe').all()) {
    await frame.scrollIntoViewIfNeeded();
    const content = frame.contentFrame().getByRole('main');
    await expect(content).toContainText('owned servers');
    const sparePx = await content.evaluate((main) => window.innerHeight - main.offsetHeight);
    expect(sparePx).toBeGreaterThanOrEqual(0);
    expect(sparePx).toBeLessThan(150);
  }
  await expect(page.getByRole('link').getByRole('img', { name: /owned servers/ })).toHaveJSProperty(
    'naturalWidth',
    1200,
  );

  const widget = page.locator('iframe').first().contentFrame();
  await typeInto(fieldOf(widget, 'Output tokens per month'), 'lots');
  await expect(fieldOf(widget, 'Output tokens per month')).toHaveAttribute('aria-invalid', 'true');
});

test('a widget still answers when its reader has gone offline, and never links to the earlier scenario', async ({
  page,
  request,
}) => {
  await page.goto((await linkOf(request, MEASURED)).replace('/', '/embed/cost'));
  await page.route('**/*', (route) => route.abort());
  await typeInto(fieldOf(page, 'Output tokens per month'), '7B');
  await expect(page.getByRole('main')).toContainText('$16,369');
  const link = page.getByRole('link', { name: 'Open in Tokenbill' });
  await expect(page.getByText('This part did not load')).toBeVisible();
  await expect(link).toBeHidden();
  await page.unroute('**/*');
  await button(page, 'Try again').click();
  await page.goto(await link.getAttribute('href'));
  await expect(fieldOf(page, 'Output tokens per month')).toHaveValue('7B');
});

test('the loader is small, sizes a frame that came first, and heeds no other sender', async ({
  page,
  publish,
  baseURL,
}) => {
  expect(gzipSync(readFileSync('public/embed.js')).length).toBeLessThan(2000);
  await publish(`<iframe width="600" src="${baseURL}/embed/cost"></iframe>`);
  await page.waitForLoadState('networkidle');
  await page.addScriptTag({ url: `${baseURL}/embed.js` });
  const frame = page.locator('iframe');
  await fittedHeight(frame);

  const heightsAfter = await frame.evaluate((element, origin) => {
    element.style.height = '100px';
    return [
      { origin: location.origin, source: element.contentWindow, height: 201 },
      { origin, source: window, height: 202 },
      { origin, source: element.contentWindow, height: '203' },
      { origin, source: element.contentWindow, height: 204 },
    ].map(({ height, ...sender }) => {
      dispatchEvent(Object.assign(new Event('message'), { ...sender, data: { type: 'tokenbill:height', height } }));
      return element.style.height;
    });
  }, baseURL);
  expect(heightsAfter).toEqual(['100px', '100px', '100px', '204px']);
});

test('only a widget may be framed', async ({ page, publish, baseURL }) => {
  const paths = ['/', '/benchmarks', '/embed/../', '/embed/cost'];
  await publish(paths.map((path) => `<iframe src="${baseURL}${path}"></iframe>`).join(''));
  const shown = page.mainFrame().childFrames();
  expect(shown).toHaveLength(4);
  expect(shown.map((frame) => frame.url()).filter((url) => url.startsWith(baseURL))).toEqual([`${baseURL}/embed/cost`]);
});

// Firefox does not show Playwright a request's body.
test("a widget holds none of the probe's actions, and its address runs none", { tag: '@chromium' }, async ({
  page,
  request,
}) => {
  await page.goto(`/?tab=measure#probe-secret=${PROBE_SECRET}`);
  const [call] = await Promise.all([
    page.waitForRequest((sent) => 'next-action' in sent.headers()),
    button(page, 'Probe an endpoint').click(),
  ]);
  const action = call.headers()['next-action'];
  const replay = (path) => request.post(path, { headers: { 'next-action': action }, data: call.postData() });
  expect(await (await replay('/')).text()).toContain('"local"');

  const response = await replay('/embed/cost');
  expect(response.status()).toBe(405);
  expect(await response.text()).not.toContain('"local"');
  const scripts = [];
  await page.goto('about:blank');
  page.on('response', (each) => each.url().endsWith('.js') && scripts.push(each.text()));
  // All four share one script, which a bad value proves to have loaded.
  await page.goto('/embed/cost', { waitUntil: 'networkidle' });
  await typeInto(page.getByRole('textbox').first(), 'lots');
  await expect(page.getByRole('textbox').first()).toHaveAttribute('aria-invalid', 'true');
  expect((await Promise.all(scripts)).join().includes(action)).toBe(false);
});

test('a page on another origin can call the API, and read a refusal', async ({ page, publish, baseURL }) => {
  await publish('');
  const post = (body) =>
    page.evaluate(
      async ([url, body]) =>
        (await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body })).json(),
      [`${baseURL}/api/v1/plan`, body],
    );
  expect((await post(JSON.stringify(MEASURED))).verdict.engine).toBe('vllm');
  expect((await post('{"gpu":1}')).faults).toEqual([{ field: 'gpu', message: 'unknown field' }]);
});

test('widgets fit 320 px and are accessible, in each theme', async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 800 });
  const [LIGHT, DARK] = ['rgb(255, 255, 255)', 'rgb(25, 28, 32)'];
  for (const [path, colorScheme, background] of [
    // Playwright cannot set Firefox's colour scheme.
    [isFirefox(page) ? 'cost?theme=dark' : 'cost', 'dark', DARK],
    ['compile-tax', 'light', LIGHT],
    ['compare?theme=light', 'dark', LIGHT],
    ['decision?theme=dark', 'light', DARK],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.goto(`/embed/${path}`);
    await expect(page.getByRole('link', { name: 'Open in Tokenbill' })).toBeVisible();
    await expect(page.locator('[data-theme]')).toHaveCSS('background-color', background);
    expect(await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth)).toBe(
      0,
    );
    const linesOf = (figures) =>
      figures.map((figure) => Math.round(figure.clientHeight / Number.parseFloat(getComputedStyle(figure).lineHeight)));
    if (path.startsWith('cost')) expect(await page.locator('dd').evaluateAll(linesOf)).toEqual([1, 1, 1]);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  }
});
