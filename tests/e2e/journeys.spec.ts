import { expect, test } from '@playwright/test';
import { MEASURED } from '../support/measured';
import { button, open, openTab, showEvidence, verdictOf } from '../support/page';

test('a small team with weekly fine-tunes gets an engine, its working and a way to check it', async ({ page }) => {
  await open(page, { ...MEASURED, fineTune: { name: 'support-bot' }, operations: { modelChangesPerMonth: 4 } });
  await expect(verdictOf(page)).toContainText(/Run vLLM on 2 × H200 SXM.*support-bot, Llama 3.3 70B/);
  await expect(page.locator('[data-bill=hosted]')).toContainText('not for fine-tunes');

  await button(await showEvidence(page), 'Show the working').click();
  await expect(page.getByRole('dialog')).toContainText('vllm serve');
  await page.keyboard.press('Escape');
  await verdictOf(page).getByRole('link', { name: 'Measure your own' }).click();
  await expect(button(page, 'Probe an endpoint')).toBeInViewport();
});

test('a writer embeds the compile tax from its own section', async ({ page }) => {
  await open(page, { ...MEASURED, traffic: { outputTokensPerMonth: 3e10 } });
  const section = page.getByRole('region', { name: 'The compile tax' });
  const rows = section.getByRole('group', { name: 'Break-even' }).locator('tbody tr');
  await expect(rows).toHaveCount(1);
  await section.getByRole('textbox', { name: 'Assume a speed-up' }).fill('50');
  await expect(rows).toHaveCount(3);
  await expect(section.locator('[data-callout]')).toContainText('Crossover');

  await button(section, 'Embed').click();
  await expect(page.getByRole('dialog')).toContainText('/embed/compile-tax?s=');
  const preview = page.frameLocator('iframe[title="Preview"]');
  await expect(preview.getByRole('textbox', { name: 'Assume a speed-up' })).toHaveValue('50');
});

test('a manager goes from a head count to a cost per person, and compares models', async ({ page }) => {
  await open(page, MEASURED);
  await page.getByRole('combobox', { name: 'Traffic in' }).selectOption('People');
  await expect(page.locator('[data-traffic-answer]')).toContainText(/\$[\d.,]+ per person/);
  await expect(page.getByRole('application', { name: 'The monthly bills against people' })).toBeVisible();
  await openTab(page, 'Models');
  await expect(page.getByRole('group', { name: 'Models compared' })).toContainText('Llama 3.3 70B');
});
