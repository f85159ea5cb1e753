import { expect, test } from '@playwright/test';

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const verdictOf = (page) => page.getByRole('region', { name: 'Verdict' });
const jump = (page, name) => page.getByRole('navigation', { name: 'On this page' }).getByRole('link', { name }).click();

async function open(page) {
  await page.goto('/');
  await expect(page.getByRole('heading', { name: 'Your own numbers' })).toBeVisible();
  await expect(page).toHaveURL(/\?s=/);
}

test('a small team with weekly fine-tunes gets an engine, its working and a way to check it', async ({ page }) => {
  await open(page);
  await button(page, 'Weekly fine-tunes').click();
  await expect(verdictOf(page)).toContainText('Run vLLM on 1 × H200 SXM');
  await expect(verdictOf(page)).toContainText('A fine-tune · Llama 3.3 70B');
  await expect(verdictOf(page)).toContainText('On rented GPUs.');
  await expect(verdictOf(page)).not.toContainText('hosted API');

  await button(verdictOf(page), 'Show the working').click();
  await expect(page.getByRole('dialog')).toContainText('vllm serve YOUR_CHECKPOINT');
  await page.keyboard.press('Escape');
  await verdictOf(page).getByRole('link', { name: 'Measure your own' }).click();
  await expect(button(page, 'Probe an endpoint')).toBeInViewport();
});

test('an on-prem team is billed on servers that it buys, and can size the GPUs that it has', async ({ page }) => {
  await open(page);
  await button(page, 'On-prem RAG').click();
  await expect(verdictOf(page)).toContainText('On owned servers, at an assumed price.');
  await expect(verdictOf(page)).not.toContainText('hosted API');

  await verdictOf(page).getByRole('link', { name: 'owned servers' }).click();
  await expect(page.getByRole('checkbox', { name: 'Use owned servers' })).toBeInViewport();
  await page.getByText('Your own servers').click();
  for (const gpu of ['H100', 'H200']) await page.getByRole('textbox', { name: `${gpu} SXM server price` }).fill('300k');
  await expect(verdictOf(page)).toContainText('On owned servers, at your price.');

  await jump(page, 'GPUs you have');
  await page.getByRole('combobox', { name: 'Your GPU' }).selectOption('h200');
  await expect(page.locator('#existing').getByRole('row', { name: /^vLLM/ })).toContainText('short');
});

test('a writer embeds the compile tax from its own section', async ({ page }) => {
  await open(page);
  const section = page.getByRole('region', { name: 'The compile tax' });
  const rows = section.getByRole('group', { name: 'Break-even' }).locator('tbody tr');
  await expect(rows).toHaveCount(1);
  await section.getByRole('textbox', { name: 'Assume a speed-up' }).fill('15');
  await expect(rows).toHaveCount(3);

  await button(section, 'Embed').click();
  await expect(page.getByRole('dialog')).toContainText('/embed/compile-tax?s=');
  const preview = page.frameLocator('iframe[title="Preview"]');
  await expect(preview.getByRole('textbox', { name: 'Assume a speed-up' })).toHaveValue('15');
  await button(preview, 'Explain the compile tax').click();
  await expect(preview.getByText('A compiled engine must be rebuilt')).toBeVisible();
});
