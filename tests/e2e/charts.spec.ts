import { expect, test } from '@playwright/test';
import { MEASURED } from '../support/measured';
import { button, open, openTab } from '../support/page';

test('a chart reads out under the pointer and by arrow key, and its legend hides a series', async ({ page }) => {
  await open(page, MEASURED, 'Ways to pay');
  const chart = page.locator('[data-chart]', { hasText: 'How does each bill grow with traffic?' });
  const [plot, readOut] = [chart.getByRole('application'), chart.getByRole('status')];
  await plot.scrollIntoViewIfNeeded();
  const { x, y } = await chart.locator('.recharts-reference-line line').boundingBox();
  await page.mouse.move(x, y + 40);
  await expect(readOut).toContainText(/Output tokens per month: 3B.*Rent \$8,184/);
  await page.mouse.move(0, 0);

  await plot.focus();
  await expect(readOut).not.toContainText(': 3B');
  const first = await readOut.textContent();
  await plot.press('ArrowRight');
  await expect(readOut).not.toHaveText(first);

  await button(chart, 'Rent').click();
  await expect(button(chart, 'Rent')).toHaveAttribute('aria-pressed', 'false');
  await expect(chart.locator('path[data-series=Rent]')).toHaveCount(0);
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

test('at 320 px no label runs off its chart', async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 800 });
  await open(page, MEASURED);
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
