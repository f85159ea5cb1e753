import { expect, test } from '@playwright/test';
import { MEASURED } from '../support/measured';
import { button, open, openTab } from '../support/page';

test('a chart reads out under the pointer and by arrow key, and its legend hides a series', async ({ page }) => {
  await open(page, MEASURED, 'Ways to pay');
  const chart = page.locator('[data-chart]', { hasText: "12 months of today's traffic" });
  const [plot, readOut] = [chart.getByRole('application'), chart.getByRole('status')];
  await plot.scrollIntoViewIfNeeded();
  await plot.hover();
  await expect(readOut).toContainText(/Month: [5-8].*Rent on demand \$8,184/);
  await page.mouse.move(0, 0);

  await plot.focus();
  await expect(readOut).toContainText('Month: 1');
  const first = await readOut.textContent();
  await plot.press('ArrowRight');
  await expect(readOut).not.toHaveText(first);

  await button(chart, 'Rent on demand').click();
  await expect(button(chart, 'Rent on demand')).toHaveAttribute('aria-pressed', 'false');
  await expect(chart.locator('path[data-series="Rent on demand"]')).toHaveCount(0);
  await expect(chart.locator('path[data-series=Own]')).toHaveCount(1);
});

test('the map of winners and the bars read out by keyboard', async ({ page }) => {
  await open(page, MEASURED);
  await page.getByRole('application', { name: 'The winning engine' }).focus();
  await expect(page.getByRole('tabpanel').getByRole('status')).toContainText(/Model changes per month: 60.* to /);
  await openTab(page, 'Hardware');
  await page.getByRole('application', { name: 'Where does the memory go?' }).focus();
  await expect(page.getByRole('tabpanel').getByRole('status')).toContainText(/H200 SXM.*Weights \d/);
});

test('the map of winners counts traffic in the unit that was typed', async ({ page }) => {
  await open(page, { traffic: { people: { count: 120, use: 'coding-agent' } } });
  await expect(page.getByRole('application', { name: 'The winning engine' })).toContainText(
    /100.*1K.*10K.*100K.*People/,
  );
});

test('at 320 px no label runs off its chart', async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 800 });
  await open(page, { ...MEASURED, prices: { ...MEASURED.prices, hostedUsdPerMillion: { input: 1, output: 2 } } });
  const plot = page.getByRole('application', { name: 'The monthly bills' });
  await plot.locator('[data-callout]').waitFor();
  const cut = await plot.evaluate((svg) => {
    const frame = svg.getBoundingClientRect();
    const isCut = ({ left, right }) => left < frame.left - 1 || right > frame.right + 1;
    return [...svg.querySelectorAll('text')].flatMap((text) =>
      isCut(text.getBoundingClientRect()) ? text.textContent : [],
    );
  });
  expect(cut).toEqual([]);
});
