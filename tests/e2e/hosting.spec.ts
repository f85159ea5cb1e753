import { expect, test } from '@playwright/test';
import { MEASURED } from '../support/measured';
import { fieldOf, open, tryExample, unfold, verdictOf } from '../support/page';

const panelOf = (page) => page.getByRole('region', { name: 'Rent, own, or use a hosted API' });
const wayOf = (page, name) => page.locator(`[data-way="${name}"]`);
const billOf = (page, way) => page.locator(`[data-bill=${way}]`);

async function fill(page, values) {
  for (const [name, text] of Object.entries(values)) await fieldOf(page, name).fill(text);
}

test('an on-prem team goes from its inputs to a payback month', async ({ page }) => {
  await open(page, { ...MEASURED, gpus: ['h200'], prices: { hostedUsdPerMillion: { input: 0.1, output: 0.4 } } });
  await unfold(page, 'Prices');
  await fill(page, { 'H200 SXM': '5' });
  await expect(billOf(page, 'hosted')).toContainText('$1,500lowest');
  await billOf(page, 'hosted').getByRole('link').click();
  await page.getByRole('checkbox', { name: 'Our data must stay on site' }).check();
  await expect(billOf(page, 'hosted')).toContainText('data stays on site');
  await expect(wayOf(page, 'Hosted API')).toContainText('Ruled out');

  await unfold(page, 'Your own servers');
  await fill(page, {
    'GPUs per server': '2',
    'Cost of capital per year': '12%',
    'Support per year': '5',
    Electricity: '0,10',
    PUE: '1.5',
    'Rack space per month': '100',
    'Upkeep per server per month': '0',
    'H200 SXM server price': '$84k',
    'H200 SXM server power': '2',
  });
  // Rent of 2 x $5 x 730 = $7,300, less $219 + $200 + $350 to run, repays $84,000 at 1% a month in 13.8 months.
  await expect(panelOf(page)).toContainText('$7,600 rented bill − $1,069 running costs and staff time = $6,531');
  await expect(wayOf(page, 'Own')).toContainText('It pays back in month 14.');

  // $2,212 of capital, $769 to run and $300 of changes.
  await expect(verdictOf(page)).toContainText('$3,281 per month, owned');
  await expect(billOf(page, 'rented')).toContainText('data stays on site');
});

test('a quote gives a bill and a break-even', async ({ page }) => {
  await open(page, MEASURED, 'Ways to pay');
  await tryExample(page, 'Published 70B comparison');
  await unfold(page, 'Hosted prices');
  await fill(page, { 'Your input price': '0.50', 'Your output price': '1.50' });
  await expect(wayOf(page, 'Hosted API')).toContainText('$7,500');
  // One H100, two changes and 16 h of upkeep are $6,357, which is 2.543B tokens at $2.50 per million.
  await expect(wayOf(page, 'Hosted API')).toContainText('Renting is cheaper from 2.55B');
  await expect(page.locator('[data-callout]').first()).toHaveText('Lasting break-even: 2.55B');
});

test('a growing startup learns what the year costs, and what to commit to', async ({ page }) => {
  await open(page, undefined, 'Ways to pay');
  await tryExample(page, 'A growing startup');
  const year = page.getByRole('region', { name: 'What the year costs' });
  const advice = year.locator('[data-advice]');
  await expect(advice).toContainText(/Commit to \d+ × .* for 12 months .*AWS.*If the growth does not come/);
  await expect(
    year
      .getByRole('rowheader')
      .or(year.getByRole('cell'))
      .filter({ hasText: /^(Rent|Own$|Hosted)/ }),
  ).toHaveText(['Rent on demand', 'Rent with a commitment', 'Own', 'Hosted API']);
  await expect(year.locator('path[data-series]')).toHaveCount(4);

  await year
    .getByRole('textbox', { name: /^Committed/ })
    .first()
    .fill('0.5');
  await fill(page, { 'Months to forecast': '18' });
  await expect(advice).toContainText('for 18 months at $0.50 per GPU-hour (your quote)');
  await unfold(page, 'A closed model, or seats');
  await page.getByRole('combobox', { name: 'Closed model' }).selectOption('claude-sonnet-5-5');
  await expect(wayOf(page, 'claude-sonnet-5-5')).toContainText('says nothing of quality');

  await expect(year.locator('path[data-series]')).toHaveCount(5);
  const said = await advice.textContent();
  await expect(async () =>
    expect(await (await page.request.get(page.url())).text()).toContain('claude-sonnet-5-5'),
  ).toPass();
  await page.reload();
  await expect(advice).toHaveText(said);
  await page.emulateMedia({ media: 'print' });
  for (const text of [said, 'claude-sonnet-5-5', 'Left out:'])
    await expect(page.locator('[data-memo]')).toContainText(text);
});

test('a provider bills whole machines, and a currency waits for its rate', async ({ page }) => {
  await open(page, { ...MEASURED, prices: {} }, 'Ways to pay');
  await unfold(page, 'Prices');
  await page.getByRole('combobox', { name: 'GPUs from' }).selectOption('aws');
  await expect(wayOf(page, 'Rent')).toContainText('idle because machines come whole');
  await fill(page, { 'H100 SXM': '4.37', 'H200 SXM': '5.40' });
  await page.getByRole('combobox', { name: 'Show results in' }).selectOption('EUR');
  await expect(verdictOf(page)).toContainText('$8,184');
  await fieldOf(page, 'One US dollar is').fill('0,5');
  await expect(verdictOf(page)).toContainText('€4,092');
  await expect(panelOf(page)).not.toContainText('$');
});

test('a compiled engine that is not kept makes a user wait for its build', async ({ page }) => {
  await open(page, {}, 'Ways to pay');
  await tryExample(page, 'Published 70B comparison');
  await unfold(page, 'Follow the load');
  await page.getByRole('combobox', { name: 'Load by the hour' }).selectOption('office');
  const table = page.getByRole('group', { name: 'Following the load' });
  await expect(table).toContainText('62 s');
  await expect(table).not.toContainText('29.5 min');
  await page.getByRole('checkbox', { name: 'A built engine is kept' }).uncheck();
  await expect(table).toContainText('29.5 min');
});

test('prices are marked once they are old', async ({ page }) => {
  await page.clock.setFixedTime('2026-01-01');
  await open(page, {}, 'Ways to pay');
  await expect(wayOf(page, 'Rent')).toBeVisible();
  await expect(panelOf(page)).not.toContainText('days old');
  await page.clock.setFixedTime('2099-01-01');
  await open(page, {}, 'Ways to pay');
  for (const way of ['Rent', 'Hosted API']) await expect(wayOf(page, way)).toContainText('Over 90 days old');
});
