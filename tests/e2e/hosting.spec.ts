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
  await open(page, { ...MEASURED, prices: { hostedUsdPerMillion: { input: 0.1, output: 0.4 } } });
  await unfold(page, 'Prices');
  await fill(page, { 'H100 SXM': '4.37', 'H200 SXM': '5' });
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
    'H200 SXM server price': '$84k',
    'H200 SXM server power': '2',
  });
  // Rent of 2 x $5 x 730 = $7,300, less $219 + $200 + $350 to run, repays $84,000 at 1% a month in 13.8 months.
  await expect(panelOf(page)).toContainText('$7,300 rent − $769 running costs = $6,531 per month');
  await expect(wayOf(page, 'Own')).toContainText('It pays back in month 14.');

  // $2,212 of capital, $769 to run and $300 of changes.
  await page.getByRole('combobox', { name: 'GPUs from' }).selectOption('Our own servers');
  await expect(verdictOf(page)).toContainText('$3,281 per month, owned');
  await expect(wayOf(page, 'Own')).toContainText('It pays back in month 14.');
});

test('a quote gives a bill and a break-even, and the chart holds all three ways', async ({ page }) => {
  await open(page, MEASURED, 'Ways to pay');
  await tryExample(page, 'Published 70B comparison');
  await unfold(page, 'Hosted prices');
  await fill(page, { 'Your input price': '0.50', 'Your output price': '1.50' });
  await expect(wayOf(page, 'Hosted API')).toContainText('$7,500');
  await expect(wayOf(page, 'Hosted API')).toContainText('Renting is cheaper from 1.58B');
  const chart = page.locator('figure', { hasText: 'How does each bill grow' });
  await expect(chart.locator('[data-callout]')).toHaveText(/break-even: 1.58B/i);
  await chart.getByText('As a table').click();
  for (const line of [/^Rent/, /^Own/, /^Hosted API/]) {
    await expect(chart.getByRole('row', { name: line }).first()).toBeVisible();
  }
});

test('a provider bills whole machines, and a currency waits for its rate', async ({ page }) => {
  await open(page, { ...MEASURED, prices: {} }, 'Ways to pay');
  await unfold(page, 'Prices');
  await page.getByRole('combobox', { name: 'GPUs from' }).selectOption('aws');
  await expect(wayOf(page, 'Rent')).toContainText('spare in machines of 8');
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
