import { expect, test } from '@playwright/test';
import { MEASURED } from '../support/measured';
import { button, open, pickModel } from '../support/page';

const tableOf = (page) => page.getByRole('group', { name: 'Models compared' });
const FREE = { ...MEASURED, pin: undefined };

test('typing adds one model, which shows while it is priced, and choosing it keeps its rival', async ({ page }) => {
  await open(page, FREE, 'Models');
  let release;
  const isReleased = new Promise((resolve) => {
    release = resolve;
  });
  await page.context().route('**/curves/qwen3-32b*', async (route) => route.continue(await isReleased));
  const picker = page.getByRole('combobox', { name: 'Add a model' });
  await picker.pressSequentially('qwen3 32b');
  await picker.press('Enter');
  await expect(page.getByRole('button', { name: /^Remove/ })).toHaveText(['Remove Qwen3-32B']);
  await expect(tableOf(page).getByRole('row', { name: /Qwen3-32B/ })).toContainText('pricing');
  await expect(page.getByRole('progressbar', { name: '1 of 2 priced' })).toBeVisible();
  release();
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect(tableOf(page)).toContainText(/Qwen3-32B, \w+≈?\$/);

  await pickModel(page, 'qwen3 32b');
  await expect(page.getByRole('button', { name: /^Remove/ })).toHaveText(['Remove Llama 3.3 70B']);
});

test('a model whose benchmarks do not load is named, and can be tried again', async ({ page }) => {
  await page.context().route('**/curves/qwen3-32b*', (route) => route.abort(), { times: 1 });
  await open(page, { ...FREE, compareWith: ['qwen3-32b'] }, 'Models');
  await expect(page.getByRole('tabpanel').getByRole('alert')).toContainText('Qwen3-32B');
  await button(page, 'Try again').click();
  await expect(tableOf(page)).toContainText(/Qwen3-32B, \w+≈?\$/);
});
