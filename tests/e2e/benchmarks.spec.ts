import { expect, test } from '@playwright/test';

test('the benchmarks page keeps its view in the address, and never filters to nothing', async ({ page }) => {
  const filter = (name) => page.getByRole('combobox', { name, exact: true });
  const legend = page.locator('[data-chart-legend]').first();
  await page.goto('/benchmarks?model=llama-3.3-70b&gpu=b200&precision=fp4&source=inferencemax-2025-10');
  await expect(legend).toContainText('TensorRT-LLM');
  await expect(async () => {
    await filter('Engine').selectOption('vLLM');
    await expect(page).toHaveURL(/engine=vllm/, { timeout: 2000 });
  }).toPass();
  await expect(legend).not.toContainText('TensorRT-LLM');

  // An H200 has no FP4.
  await filter('GPU').selectOption('h200');
  await expect(page.getByText('we set Precision to All')).toBeVisible();
  await expect(legend).toContainText('1. vLLM');

  await page.goBack();
  await expect(filter('Precision')).toHaveValue('fp4');
  await page.goBack();
  await expect(legend).toContainText('TensorRT-LLM');
  await expect(page.locator('#findings')).toContainText('The GPU and precision are unstated');
  await expect(page.locator('#not-measured')).toContainText('Mixtral 8x22B');
});

test('Back returns to the view that a link to the sources left', async ({ page }) => {
  const gpu = page.getByRole('combobox', { name: 'GPU', exact: true });
  await page.goto('/benchmarks');
  await page.getByRole('application').first().waitFor();
  const atFirst = await gpu.inputValue();
  await page.getByRole('link', { name: 'their publishers' }).click();
  await gpu.selectOption('mi300x');
  await expect(page).toHaveURL(/gpu=mi300x/);
  await page.goBack();
  await expect(gpu).toHaveValue(atFirst);
});
