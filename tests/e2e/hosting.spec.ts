import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';

const verdictOf = (page) => page.getByRole('region', { name: 'Verdict' });
const panelOf = (page) => page.getByRole('region', { name: 'Rent, own, or use a hosted API' });
const wayOf = (page, name) => page.locator(`[data-way="${name}"]`);
const fieldOf = (page, name) => page.getByRole('textbox', { name, exact: true });
const unfold = (page, title) => page.locator('summary').getByText(title, { exact: true }).click();

async function open(page) {
  await page.goto('/');
  await expect(panelOf(page)).toBeVisible();
}

async function fill(page, values) {
  for (const [name, text] of Object.entries(values)) await fieldOf(page, name).fill(text);
}

test('an on-prem team goes from its inputs to a payback month', async ({ page }) => {
  await open(page);
  await unfold(page, 'Prices');
  await fill(page, { 'H100 SXM': '4.37', 'H200 SXM': '5' });
  await expect(verdictOf(page)).toContainText('A hosted API is cheaper');
  await verdictOf(page).getByRole('link', { name: 'Compare' }).click();
  await page.getByRole('checkbox', { name: 'Our data must stay on site' }).check();
  await expect(verdictOf(page)).not.toContainText('hosted API');
  await expect(wayOf(page, 'Hosted API')).toContainText('Ruled out');

  await unfold(page, 'Your own servers');
  await fill(page, {
    'GPUs a server': '2',
    'Cost of capital a year': '12%',
    'Support a year': '5',
    Electricity: '0,10',
    PUE: '1.5',
    'Rack space a month': '100',
    'H200 SXM server price': '$84k',
    'H200 SXM server power': '2',
  });
  // Rent of 2 x $5 x 730 = $7,300, less $219 + $200 + $350 to run, repays $84,000 at 1% a month in 13.8 months.
  await expect(panelOf(page)).toContainText('$7,300 rent − $769 running costs = $6,531 a month');
  await expect(wayOf(page, 'Own')).toContainText('It pays back in month 14.');

  // $2,212 of capital, $769 to run and $300 of changes.
  await page.getByRole('checkbox', { name: 'Use owned servers' }).check();
  await expect(verdictOf(page)).toContainText('$3,281');
  await expect(wayOf(page, 'Own')).toContainText('It pays back in month 14.');
});

test('a quote gives a bill and a break-even, and the chart holds all three ways', async ({ page }) => {
  await open(page);
  await page.getByRole('button', { name: 'Published 70B comparison' }).click();
  await unfold(page, 'Hosted prices');
  await fill(page, { 'Your input price': '0.50', 'Your output price': '1.50' });
  await expect(wayOf(page, 'Hosted API')).toContainText('$7,500');
  await expect(wayOf(page, 'Hosted API')).toContainText('Renting is cheaper from 1.58B');
  const chart = page.locator('figure', { hasText: 'How does the bill grow?' });
  await chart.getByText('As a table').click();
  for (const line of [/, rented/, /, owned/, /Hosted API, your price 3B \$7,500/]) {
    await expect(chart.getByRole('row', { name: line }).first()).toBeVisible();
  }
});

test('a provider bills whole machines, and a currency waits for its rate', async ({ page }) => {
  await open(page);
  await unfold(page, 'Prices');
  await page.getByRole('combobox', { name: 'GPU provider' }).selectOption('aws');
  await expect(wayOf(page, 'Rent')).toContainText('spare in machines of 8');
  await fill(page, { 'H100 SXM': '4.37', 'H200 SXM': '5.40' });
  await page.getByRole('combobox', { name: 'Show results in' }).selectOption('EUR');
  await expect(verdictOf(page)).toContainText('$8,184');
  await fieldOf(page, 'One US dollar is').fill('0,5');
  await expect(verdictOf(page)).toContainText('€4,092');
  await expect(panelOf(page)).not.toContainText('$');
});

test('a compiled engine that is not kept makes a user wait for its build', async ({ page }) => {
  await open(page);
  await unfold(page, 'Follow the load');
  await page.getByRole('combobox', { name: 'Load by the hour' }).selectOption('office');
  const table = page.getByRole('group', { name: 'Following the load' });
  await expect(table).toContainText('62 s');
  await expect(table).not.toContainText('29.5 min');
  await page.getByRole('checkbox', { name: 'A built engine is kept' }).uncheck();
  await expect(table).toContainText('29.5 min');
});

test('prices are marked once they are old', async ({ page }) => {
  await page.clock.setFixedTime('2026-10-20');
  await open(page);
  await expect(panelOf(page)).not.toContainText('days old');
  await page.clock.setFixedTime('2099-01-01');
  await open(page);
  for (const way of ['Rent', 'Hosted API']) await expect(wayOf(page, way)).toContainText('Over 90 days old');
});

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 375],
]) {
  test(`every fold is accessible and fits: ${colorScheme}, ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await open(page);
    await unfold(page, 'Prices');
    for (const summary of await panelOf(page).locator('summary').all()) await summary.click();
    await expect(panelOf(page)).toContainText('the throughput of');
    const axe = new AxeBuilder({ page }).include('#hosting').include('[aria-label="Your scenario"]');
    expect((await axe.analyze()).violations).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}
