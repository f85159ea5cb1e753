import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { FIRST } from '../support/measured';
import { FINE_TUNE_CONFIG, SMALL_CONFIG } from '../support/model-configs';
import { open, pickModel, verdictOf } from '../support/page';

const modelOf = (page) => page.getByRole('combobox', { name: 'Model', exact: true });

async function openDialog(page) {
  await open(page, FIRST);
  await pickModel(page, 'config.json');
  return page.getByRole('dialog', { name: 'Your own model' });
}

test("a pasted fine-tune is priced on its base model's curves", async ({ page }) => {
  const dialog = await openDialog(page);
  await expect(dialog.getByRole('textbox')).toBeFocused();
  await dialog.getByRole('textbox').fill(JSON.stringify(FINE_TUNE_CONFIG));
  await expect(dialog.getByRole('status')).toContainText('architecture of Llama 3.3 70B');
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  await dialog.getByRole('button', { name: 'Price this model' }).click();
  await expect(verdictOf(page)).toContainText('support-bot');
  await expect(verdictOf(page)).toContainText(/Bill: (measured|interpolated|scaled)/);
  await expect(modelOf(page)).toHaveAccessibleDescription(/LoRA overhead is unmeasured/);
  await expect(modelOf(page)).toBeFocused();
});

test("picking the catalogue's model drops the context limit of a pasted config", async ({ page }) => {
  const dialog = await openDialog(page);
  await dialog.getByRole('textbox').fill(JSON.stringify({ ...FINE_TUNE_CONFIG, max_position_embeddings: 4096 }));
  await dialog.getByRole('button', { name: 'Price this model' }).click();
  await expect(modelOf(page)).toHaveValue('Llama 3.3 70B, from your config');
  await expect(modelOf(page)).toHaveAccessibleDescription(/4,096 tokens/);
  await modelOf(page).pressSequentially('llama 3.3');
  await page.getByRole('option', { name: 'Llama 3.3 70B has runs' }).click();
  await expect(modelOf(page)).toHaveValue('Llama 3.3 70B');
  await expect(modelOf(page)).not.toHaveAccessibleDescription(/4,096 tokens/);
});

test('a dropped config of a new architecture is estimated', async ({ page }) => {
  const dialog = await openDialog(page);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'config.json'));
    return transfer;
  }, JSON.stringify(SMALL_CONFIG));
  await dialog.dispatchEvent('drop', { dataTransfer });
  await expect(dialog.getByRole('status')).toContainText('tiny-1: 0.244B parameters');
  await dialog.getByRole('button', { name: 'Price this model' }).click();
  await expect(modelOf(page)).toHaveValue('tiny-1');
  await expect(verdictOf(page)).toContainText('Bill: estimated');
});

test('an architecture that cannot be sized is named, and changes nothing', async ({ page }) => {
  const dialog = await openDialog(page);
  const buffer = Buffer.from(JSON.stringify({ model_type: 'jamba', architectures: ['JambaForCausalLM'] }));
  await dialog
    .getByLabel('Choose a config.json')
    .setInputFiles({ name: 'config.json', mimeType: 'application/json', buffer });
  await expect(dialog.getByRole('alert')).toContainText('cannot size the architecture "JambaForCausalLM"');
  await expect(dialog.getByRole('button', { name: 'Price this model' })).toBeDisabled();
  await page.keyboard.press('Escape');
  await expect(modelOf(page)).toHaveValue('Llama 3.3 70B');
});
