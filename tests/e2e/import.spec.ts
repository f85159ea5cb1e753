import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect, type Page, test } from '@playwright/test';
import { scenarioInAddress } from '../support/address';
import { FIRST } from '../support/measured';
import { open, showEvidence } from '../support/page';
import { typeCurve } from '../support/typed-curve';
import { workbookOf } from '../support/workbook';

const fixture = (name: string) => readFileSync(new URL(`../fixtures/import/${name}`, import.meta.url), 'utf8');
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const panel = (page: Page) => page.getByRole('region', { name: 'Your own numbers' });
const verdict = (page: Page) => page.getByRole('region', { name: 'Verdict' });
const preview = (page: Page, name: string) => panel(page).getByRole('group', { name, exact: true });

/** A run of 1,000 tokens in and 500 out, as vLLM's and SGLang's clients save it. */
const run = (concurrency: number, outputTokPerS: number, extra = {}) =>
  JSON.stringify({
    backend: 'openai',
    max_concurrency: concurrency,
    completed: 100,
    total_input_tokens: 100_000,
    total_output_tokens: 50_000,
    output_throughput: outputTokPerS,
    median_ttft_ms: 100 + 5 * concurrency,
    ...extra,
  });

const VLLM = { model_id: 'nvidia/Llama-3.3-70B-Instruct-FP8' };
const SGLANG = {
  total_output_tokens_retokenized: 50_000,
  server_info: { model_path: 'nvidia/Llama-3.3-70B-Instruct-FP8', tp_size: 1, api_key: 'sk-not-for-links' },
};

/** Four requests a second for ten minutes: 2,000 output tokens a second. */
const LOG = `timestamp,prompt_tokens,completion_tokens\n${Array.from(
  { length: 2401 },
  (_, i) => `${new Date(Date.UTC(2026, 2, 12) + i * 250).toISOString()},1000,500\n`,
).join('')}`;

async function openPanel(page: Page) {
  await open(page, FIRST, 'Measure');
  await button(page, 'Import files').click();
}

async function drop(page: Page, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await verdict(page).dispatchEvent('drop', { dataTransfer });
}

async function paste(page: Page, text: string) {
  await page.getByLabel('Text to import').fill(text);
  await button(page, 'Read the text').click();
}

async function expectAccessible(page: Page) {
  expect((await new AxeBuilder({ page }).include('#own').analyze()).violations).toEqual([]);
}

test("two engines' results and a log give a verdict that travels in the link", async ({ page, context }) => {
  const uploads: string[] = [];
  context.on('request', (request) => request.method() !== 'GET' && uploads.push(request.url()));
  await open(page, FIRST);
  await drop(page, {
    'a-c8.json': run(8, 300, VLLM),
    'a-c32.json': run(32, 900, VLLM),
    'a-c48.json': run(48, 900, VLLM),
    'a-c64.json': run(64, 5000, { ...VLLM, failed: 100 }),
    'b.jsonl': `${run(8, 450, SGLANG)}\n${run(32, 1400, SGLANG)}\n${run(48, 1400, SGLANG)}\n{"completed": 1`,
    'notes.txt': 'Nothing to see.',
    'requests.csv': LOG,
  });

  const files = panel(page).getByRole('list', { name: 'Files' });
  await expect(files).toContainText('A log of 2,401 requests');
  await expect(files).toContainText('Run 1 is not used: 50% of its requests failed.');
  await expect(files).toContainText('Skipped line 4: the JSON that starts here is cut off');
  await expect(files).toContainText('Not read: it holds no benchmark results');

  const [first, second] = [preview(page, 'Curve 1'), preview(page, 'Curve 2')];
  await expect(first.getByRole('combobox')).toHaveCount(2);
  await expect(second.getByRole('combobox')).toHaveCount(1);
  await expect(button(page, 'Use curves')).toBeDisabled();
  await first.getByLabel('Engine of the server').selectOption('vllm');
  await first.getByLabel('GPU of the server').selectOption('h200');
  await first.getByLabel('GPUs in all').fill('1');
  await button(page, 'Same model and GPUs as above').click();

  const traffic = preview(page, 'Traffic in requests.csv');
  await expect(traffic).toContainText('too short to stand for a month');
  await expect(traffic.locator('path[data-series]')).toHaveCount(1);
  await traffic.getByText('As a table').click();
  await expect(traffic.getByRole('row', { name: 'Requests 9 240' })).toBeVisible();
  await expectAccessible(page);

  await button(page, 'Use 2 curves').click();
  await button(page, 'Use this traffic').click();
  await expect(traffic).toContainText('Applied. The verdict now: Run SGLang');
  // Both servers saturated. With 20% headroom, 2,000 tok/s take two replicas at 1,400 and three at 900.
  await expect(verdict(page)).toContainText(/Run SGLang on 2 × H200.*vLLM would cost .* on 3 × H200/);
  await expect(await showEvidence(page)).toContainText('your imported curve');
  expect(uploads).toEqual([]);

  await expect.poll(() => scenarioInAddress(page)).toMatchObject({ traffic: { inputTokens: 1000, outputTokens: 500 } });
  await page.reload();
  await expect(await showEvidence(page)).toContainText(/Run SGLang on 2 × H200.*your imported curve/);
});

test('asks about the columns, the unit of time and a concurrency that the text lacks', async ({ page }) => {
  await openPanel(page);
  await paste(page, 't;a;b\n0;1.000;400\n50;800;600\n100;1.200;500');
  const traffic = preview(page, 'Traffic in Pasted text 1');
  await traffic.getByLabel('Time column').selectOption('t');
  await traffic.getByLabel('Input token column').selectOption('a');
  await traffic.getByLabel('Output token column').selectOption('b');
  await expect(traffic).toContainText('could be seconds, milliseconds or days');
  await traffic.getByLabel('Unit of the times').selectOption('s');
  await expect(traffic).toContainText('Sets 39.4M output tokens per month, requests of 1,000 in and 500 out');

  await paste(page, fixture('trtllm.json').replace('"avg_num_concurrent_requests": 7.9,', ''));
  await expect(preview(page, 'Curve 1')).toContainText('a run has no concurrency');
  await page.getByLabel('Concurrency at 400 tok/s').fill('8');
  await expectAccessible(page);
  await button(page, 'Use 1 curve').click();
  await expect(panel(page).getByRole('row', { name: /TensorRT-LLM 2 × H100/ })).toContainText('imported');
  await button(page, 'Price its shape').click();
  await expect(panel(page).getByRole('cell', { name: 'Applies' })).toBeVisible();
});

test("asks about a table's columns, and takes back a curve that is removed", async ({ page }) => {
  await openPanel(page);
  const server = 'llama-3.3-70b,FP8,vLLM,1,1000,500';
  await paste(page, `Model,Precision,Engine,GPUs,ISL,OSL,Users,Before tok/s,After tok/s\n${server},8,300,340`);
  const columns = preview(page, 'Columns of Pasted text 1');
  await expect(columns).toContainText('could each be the throughput');
  await columns.getByLabel('After tok/s').selectOption('outputTokPerS');
  await expect(preview(page, 'Curve 1').getByRole('cell', { name: '340' })).toBeVisible();
  await page.getByLabel('GPU of the server').selectOption('h200');
  await expectAccessible(page);
  await button(page, 'Use 1 curve').click();
  await expect(panel(page)).toContainText('Added 1 curve.');
  await button(page, 'Remove').click();
  await expect(panel(page)).not.toContainText('Added 1 curve.');
  await expect(page.getByLabel('GPU of the server')).toHaveValue('h200');
});

test('two /metrics texts and the time between give a rate', async ({ page }) => {
  const scrape = (requests: number) => ({
    name: `${requests === 100 ? 'then' : 'now'}.txt`,
    mimeType: 'text/plain',
    buffer: Buffer.from(
      `sglang:num_requests_total ${requests}\nsglang:prompt_tokens_total ${800 * requests}\nsglang:generation_tokens_total ${200 * requests}\n`,
    ),
  });
  await openPanel(page);
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose files').click();
  await (await chooser).setFiles([scrape(100), scrape(400)]);
  await expect(panel(page)).toContainText('a counter went down');
  await button(page, 'Swap their order').click();
  await page.getByLabel('Time between the two').fill('60');
  await expect(panel(page)).toContainText(
    'Sets 2.63B output tokens per month, requests of 800 in and 200 out and no shared prefix.',
  );
  await expectAccessible(page);
});

test("two pods' logs add up", async ({ page }) => {
  await openPanel(page);
  await drop(page, { 'pod-a.csv': LOG, 'pod-b.csv': LOG.replaceAll(',1000,500', ',2000,250') });
  const traffic = preview(page, 'Traffic in 2 files');
  await expect(traffic).toContainText('Sets 7.89B output tokens per month, requests of 1,500 in and 375 out');
  await expectAccessible(page);
  await button(page, 'Remove pod-b.csv').click();
  await expect(preview(page, 'Traffic in pod-a.csv')).toContainText('Sets 5.26B output tokens per month');
});

test('a workbook of daily totals sets the volume, and keeps the lengths', async ({ page }) => {
  await openPanel(page);
  const days = [46146, 46147].map((date) => [{ date }, 48e6, 2.4e6]);
  const buffer = Buffer.from(workbookOf({ Usage: [['Date', 'Input tokens', 'Output tokens'], ...days] }));
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose files').click();
  await (await chooser).setFiles({ name: 'usage.xlsx', mimeType: '', buffer });
  await expect(page.getByLabel('Each row is')).toHaveValue('totals');
  await expect(panel(page)).toContainText('Sets 73M output tokens per month. Keeps your request lengths and peak.');
  await button(page, 'Use this traffic').click();
  await expectAccessible(page);
  await button(page, 'Set the input to 18,400 tokens').click();
  await expect
    .poll(() => scenarioInAddress(page))
    .toMatchObject({ traffic: { outputTokensPerMonth: 73e6, inputTokens: 18_400 } });
});

test('another column keeps the answers and corrects the curve, and a change of model is said first', async ({
  page,
}) => {
  await openPanel(page);
  await paste(page, 'Model,Precision,GPUs,ISL,OSL,Users,Output tok/s,Tuned\nqwen3-32b,BF16,1,1000,500,8,300,340');
  await page.getByLabel('Engine of the server').selectOption('vllm');
  await page.getByLabel('GPU of the server').selectOption('h200');
  await expect(panel(page)).toContainText(/changes your scenario from Llama 3.3 70B, FP8 to Qwen3.32B, BF16/);
  await button(page, 'Use 1 curve').click();
  await page.getByText('Check or change').click();
  await page.getByLabel('Tuned').selectOption('outputTokPerS');
  await expect(page.getByLabel('GPU of the server')).toHaveValue('h200');
  await button(page, 'Use 1 curve').click();
  await expect.poll(() => scenarioInAddress(page)).toMatchObject({ curves: [{ points: [{ outputTokPerS: 340 }] }] });
});

test('a typed curve is edited, and speeds per user are questioned', async ({ page }) => {
  await open(page, FIRST);
  await typeCurve(page, { engine: 'vllm', gpu: 'h200', concurrency: 1, outputTokPerS: 80 });
  await button(page, 'Edit').click();
  await expect(page.getByLabel('Output tokens/s, whole replica, row 1')).toHaveValue('80');
  await button(page, 'Add a row').click();
  await page.getByLabel('Concurrency, row 2').fill('16');
  await page.getByLabel('Output tokens/s, whole replica, row 2').fill('50');
  await button(page, 'Use this curve').click();
  await expect(panel(page).getByRole('alert')).toContainText('Is it per user?');
  await expectAccessible(page);
  await button(page, 'Yes, convert it').click();
  await button(page, 'Use this curve').click();
  const points = [{ outputTokPerS: 80 }, { concurrency: 16, outputTokPerS: 800 }];
  await expect.poll(() => scenarioInAddress(page)).toMatchObject({ curves: [{ points }] });
});
