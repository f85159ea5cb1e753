import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { scenarioInAddress } from '../support/address';
import { FIRST } from '../support/measured';
import { type MockOptions, replyJson, startMockEngine } from '../support/mock-engine';
import { button, fieldOf, open, openTab, showEvidence } from '../support/page';
import { PROBE_SECRET } from '../support/probe-secret';

const KEY = 'sk-browser-test-0123456789';

type Engine = Awaited<ReturnType<typeof startMockEngine>>;

const test = base.extend<{ mock: (options?: MockOptions) => Promise<Engine> }>({
  mock: async ({ page: _ }, use) => {
    const engines: Engine[] = [];
    await use(async (options) => {
      const engine = await startMockEngine({ model: 'meta-llama/Llama-3.3-70B-Instruct-FP8', apiKey: KEY, ...options });
      engines.push(engine);
      return engine;
    });
    await Promise.all(engines.map((engine) => engine.close()));
  },
});

/** Far faster than any published curve even on a busy machine, so that no verdict here rests on timing. */
const FAST = { tokenMs: 0, tokensPerChunk: 461 };

test.beforeEach(({ page }) => page.goto(`/#probe-secret=${PROBE_SECRET}`));

// The app runs at most two probes at once.
test.describe.configure({ mode: 'default' });

const panel = (page: Page) => page.getByRole('region', { name: 'Your own numbers' });
const verdict = (page: Page) => page.getByRole('region', { name: 'Verdict' });
const dots = (page: Page) =>
  panel(page).locator('figure').first().locator('.recharts-line-dots circle:not([fill*=edge])');

async function openPanel(page: Page) {
  await open(page, FIRST, 'Measure');
  await button(page, 'Probe an endpoint').click();
}

async function connect(page: Page, engine: Engine, key = KEY) {
  await page.getByLabel('Endpoint URL').fill(engine.url);
  await page.getByLabel('API key').fill(key);
  await button(page, 'List models').click();
}

const scenarioOf = (link: string) =>
  JSON.parse(execFileSync(process.execPath, ['dist/cli.cjs', 'plan', link, '--json'], { stdio: 'pipe' }).toString())
    .scenario;

async function expectAccessible(page: Page) {
  expect((await new AxeBuilder({ page }).include('#own').analyze()).violations).toEqual([]);
}

test('the curve grows, Stop closes the connections, and the result changes the bill', async ({ page, mock }) => {
  // Requests past the gate wait, so the test sets the pace. 3 open the probe, and 1 + 8 make the first level.
  let gate = 3 + 1 + 8;
  const engine = await mock({ ...FAST, holdsBack: (place) => place > gate });
  await openPanel(page);
  const bill = verdict(page).locator('[data-figure=total]');
  const billBefore = await bill.innerText();
  await expect(page.getByLabel('Endpoint URL')).toHaveValue('');

  await connect(page, engine);
  await expect(page.getByLabel('Engine probed')).toHaveValue('vllm');
  await expect(panel(page)).toContainText(/Sends up to 2,552 requests, with 2.35M input and 1.89M output tokens/);
  await expect(button(page, 'Start probe')).toBeDisabled();
  await page.getByLabel('GPU probed').selectOption('h200');
  await page.getByText('Sweep settings').click();
  await page.getByLabel('Concurrency levels').fill('1, 4, 8');
  await button(page, 'Start probe').dblclick();

  await expect(dots(page)).toHaveCount(1);
  await expect(panel(page)).toContainText(/Concurrency 4: 0 of 16 requests, about .+ left/);
  await expect(panel(page).locator('[data-chart-legend]').first()).toContainText('Published');
  gate += 4 + 16;
  await expect(dots(page)).toHaveCount(2);
  await expect.poll(() => engine.seen.open).toBe(8);

  await button(page, 'Stop').click();
  await expect(panel(page)).toContainText('Stopped. The finished levels are kept.');
  await expect.poll(() => engine.seen.openSockets).toBe(0);
  await expect(dots(page)).toHaveCount(2);
  await expect(panel(page)).toContainText('TPOT is the time per output token');
  await expectAccessible(page);

  await button(page, 'Use this result').click();
  await expect(bill).not.toHaveText(billBefore);
  await expect(await showEvidence(page)).toContainText('your probed curve');
  await expect.poll(() => scenarioInAddress(page)).toMatchObject({ curves: [{ origin: 'probed' }] });
  const stored = await page.evaluate(() =>
    JSON.stringify([location.href, localStorage, sessionStorage, document.cookie]),
  );
  expect(stored).not.toContain(KEY);

  await page.getByLabel('Engine probed').selectOption('sglang');
  await expect(panel(page).getByRole('heading', { level: 3, name: /^Sweep of/ })).toContainText('vLLM');

  await page.reload();
  await expect(await showEvidence(page)).toContainText('your probed curve');
  await button(page, 'Probe an endpoint').click();
  await expect(dots(page)).toHaveCount(2);
  await button(page, 'Discard').click();
  await expect(dots(page)).toHaveCount(0);
});

test('a second engine on the same hardware gives a like-for-like verdict', async ({ page, mock }) => {
  await openPanel(page);
  // Enough that the slower engine needs more replicas.
  await page.getByRole('textbox', { name: 'Output tokens per month' }).fill('300B');
  for (const options of [
    { ownedBy: 'vllm', tokenMs: 2, tokensPerChunk: 10 },
    { ownedBy: 'sglang', ...FAST },
  ]) {
    await connect(page, await mock(options));
    await expect(page.getByLabel('Engine probed')).toHaveValue(options.ownedBy);
    if (options.ownedBy === 'vllm') {
      await page.getByLabel('GPU probed').selectOption('h200');
      await page.getByText('Sweep settings').click();
      await page.getByLabel('Concurrency levels').fill('1, 2');
      await page.getByLabel('Requests per level').fill('2');
    }
    await button(page, 'Start probe').click();
    await button(panel(page), 'Use this result').click();
  }
  await expect(panel(page)).toContainText(/Earlier: Sweep of .* with vLLM/);
  await expect(verdict(page).getByRole('heading')).toContainText('SGLang');
  await expect(await showEvidence(page)).toContainText('like-for-like speeds (your own runs');
});

test('the verdict’s button checks the plan, which runs on while its dialog is closed', async ({ page, mock }) => {
  let isHeld = true;
  const engine = await mock({ ...FAST, tokensPerChunk: 50, firstTokenMs: 0, holdsBack: () => isHeld });
  const dialog = page.getByRole('dialog');
  await open(page, { ...FIRST, engines: ['vllm'] }, 'Measure');
  await button(page, 'Check this plan').click();
  await connect(page, engine);
  await dialog.getByText('Check settings').click();
  await dialog.getByLabel('Requests per second').fill('20');
  await dialog.getByLabel('Requests per run').fill('4');
  await button(page, 'Start check').click();
  await expect.poll(() => engine.seen.open).toBe(1);
  await button(page, 'Close').click();
  isHeld = false;
  await button(page, 'Check this plan').click();
  await expect(dialog).toContainText(/Target met at 20 requests\/s: .* over 4 requests\./);
  await expect(dialog).toContainText(/If this server is .* per month/);
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
});

test('a failed check shows on the verdict, until it is applied or the plan is another', async ({ page, mock }) => {
  // It turns away four requests of the first run.
  const isTurnedAway = () => engine.seen.requests.length > 8 && engine.seen.requests.length < 13;
  const engine = await mock({ tokenMs: 0, intercept: (_, response) => isTurnedAway() && replyJson(response, 429, {}) });
  const shape = { inputTokens: 100, outputTokens: 10 };
  const deployment = { model: 'llama-3.3-70b', precision: 'fp8', engine: 'vllm', gpu: 'h200' };
  await open(page, {
    traffic: { requestsPerDay: 40 * 86_400, peakToMean: 1, ...shape },
    target: { ttftMs: 1e6, tokPerSPerUser: null },
    curves: [{ ...deployment, ...shape, points: [{ concurrency: 8, outputTokPerS: 500, ttftMs: { p50: 100 } }] }],
  });
  const dialog = page.getByRole('dialog');
  const standing = verdict(page).locator('[data-probe-standing]');
  await button(page, 'Check this plan').click();
  await connect(page, engine);
  await dialog.getByText('Check settings').click();
  await dialog.getByLabel('Requests per run').fill('12');
  await button(page, 'Start check').click();
  await expect(button(dialog, 'Use this result')).toBeVisible({ timeout: 60_000 });
  await button(page, 'Close').click();
  await page.reload();
  await expect(standing).toContainText(/This plan failed your check .* the peak needs 2 replicas/);
  const [, bill] = /for (\$[\d,]+) per month/.exec(await standing.innerText());

  await fieldOf(page, 'Output tokens').fill('20');
  await expect(standing).toHaveCount(0);
  await button(page, 'Check this plan').click();
  await expect(dialog).toContainText('This checked an earlier plan');
  await button(page, 'Close').click();
  await fieldOf(page, 'Output tokens').fill('10');

  await button(standing, 'Use this result').click();
  await expect(verdict(page).locator('[data-figure=total]')).toHaveText(bill);
  await expect(standing).toHaveCount(0);
  await expect.poll(() => scenarioInAddress(page)).toMatchObject({ curves: [{}, { origin: 'checked' }] });
});

test('a sweep that misses the target shows on the verdict, before and after it is used', async ({ page, mock }) => {
  const engine = await mock({ ...FAST, firstTokenMs: 1100 });
  await open(page, { ...FIRST, engines: ['vllm'], gpus: ['h200'] }, 'Measure');
  const [, gpus] = /(\d+) × H200/.exec(await verdict(page).getByRole('heading').innerText());
  await button(page, 'Probe an endpoint').click();
  await connect(page, engine);
  await page.getByLabel('GPU probed').selectOption('h200');
  await page.getByLabel('GPUs behind the URL').fill(gpus);
  await page.getByText('Sweep settings').click();
  await page.getByLabel('Concurrency levels').fill('2');
  await page.getByLabel('Requests per level').fill('2');
  await button(page, 'Start probe').click();
  await expect(verdict(page)).toContainText('missed your target at every load', { timeout: 60_000 });
  await button(verdict(page), 'Use this result').click();
  await expect(verdict(page).getByText(/misses your target/)).toBeVisible();
});

test('a fault says what to do, and closing the tab ends a probe', async ({ page, mock }) => {
  const engine = await mock({ model: 'house-model', holdsBack: () => true });
  await openPanel(page);
  await connect(page, engine, 'sk-wrong');
  await expect(panel(page).getByRole('alert')).toContainText('The server refused the API key');

  await connect(page, engine);
  await page.getByLabel('GPU probed').selectOption('h200');
  await expect(panel(page)).toContainText('Choose the model to price and the precision first');
  await page.getByLabel('Precision served').selectOption('bf16');
  await page.getByLabel('Priced as').selectOption('llama-3.3-70b');
  await button(page, 'Start probe').click();
  await expect.poll(() => engine.seen.open).toBe(1);
  await page.close();
  await expect.poll(() => engine.seen.openSockets).toBe(0);
});

test('a visitor gets the command, and the form once the printed address is opened in any tab', async ({ page }) => {
  await page.evaluate(() => localStorage.clear());
  await openPanel(page);
  await page.getByRole('textbox', { name: 'Output tokens', exact: true }).fill('300');
  const command = panel(page).locator('code', { hasText: /^tokenbill probe --url .* --scenario "http/ });
  const linked = async () => scenarioOf((await command.innerText()).split('"')[1] ?? '');
  await expect.poll(linked).toMatchObject({ traffic: { outputTokens: 300 } });
  await expect(panel(page)).toContainText('open the address that Tokenbill printed');
  await expect(page.getByLabel('Endpoint URL')).toHaveCount(0);
  await expectAccessible(page);

  const other = await page.context().newPage();
  await other.goto(`/#probe-secret=${PROBE_SECRET}`);
  await expect(page.getByLabel('Endpoint URL')).toBeVisible();
  expect(other.url()).not.toContain(PROBE_SECRET);

  await page.evaluate(() => localStorage.clear());
  await page.evaluate((secret) => location.assign(`#probe-secret=${secret}`), PROBE_SECRET);
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain(PROBE_SECRET);
  expect(page.url()).not.toContain(PROBE_SECRET);
});

/** As a careless proxy does it: the app sees its own host name, no origin and no forwarding header. */
async function startProxy(app: string) {
  const proxy = createServer((incoming, outgoing) => {
    const { host: _host, origin: _origin, ...headers } = incoming.headers;
    const forwarded = request(app + incoming.url, { method: incoming.method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  return { url: `http://127.0.0.1:${proxy.address().port}`, close: () => proxy.close().closeAllConnections() };
}

test('behind a proxy that makes everyone look local, only the printed secret allows a probe', async ({
  page,
  mock,
}) => {
  const engine = await mock();
  const app = spawn(process.execPath, ['dist/cli.cjs', 'serve', '--port', '0', '--json']);
  const [printed] = await once(app.stdout, 'data');
  const { url, probeUrl } = JSON.parse(printed);
  const proxy = await startProxy(url);
  try {
    await page.goto(probeUrl.replace(url, proxy.url));
    await openTab(page, 'Measure');
    await button(page, 'Probe an endpoint').click();
    await expect(page.getByLabel('Endpoint URL')).toBeVisible();

    await page.getByLabel('Endpoint URL').fill(engine.url);
    await page.evaluate(() => localStorage.clear());
    await button(page, 'List models').click();
    await expect(panel(page)).toContainText(/address that Tokenbill printed/);
    expect(engine.seen.sockets).toBe(0);

    await page.goto(probeUrl.replace(url, `${proxy.url}/method`).replace('/#', '#'));
    await page.goto(proxy.url);
    await openTab(page, 'Measure');
    await button(page, 'Probe an endpoint').click();
    await connect(page, engine);
    await expect(page.getByLabel('Engine probed')).toHaveValue('vllm');
  } finally {
    proxy.close();
    app.kill();
  }
});
