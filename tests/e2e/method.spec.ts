import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';

const { rows } = JSON.parse(readFileSync('data/scorecard.json', 'utf8'));

test('the method page shows every trial, and says which targets are missed', async ({ page }) => {
  await page.goto('/method');
  const scorecard = page.getByRole('group', { name: 'Scorecard, table' });
  for (const { heldOut, medianThroughputError, targets } of rows) {
    const row = scorecard.getByRole('row').filter({ has: page.getByText(heldOut, { exact: true }) });
    await expect(row).toContainText(`${(medianThroughputError * 100).toFixed(1)}%`);
    for (const { isMet } of targets) await expect(row).toContainText(isMet ? 'met' : 'missed');
  }
  await expect(page.getByText('The GPU and precision are unstated.')).toBeVisible();
});
