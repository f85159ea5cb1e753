import { expect, test } from '@playwright/test';
import { button, fieldOf, open, openTab, showEvidence, verdictOf } from '../support/page';

const answerOf = (page) => page.locator('[data-traffic-answer]');

async function openExample(page, label) {
  await open(page);
  await page.getByRole('combobox', { name: 'Examples' }).selectOption({ label });
}

test('300 developers get a cost per person, from figures that name their sources', async ({ page }) => {
  await openExample(page, '300 developers');
  await expect(answerOf(page)).toContainText(/\$[\d,]+ per person per month, against \$[\d.,]+ on a hosted API/);
  await page.getByText('Starting figures').click();
  const share = page.getByRole('textbox', { name: 'Running an agent at the peak' });
  await expect(share).toHaveAccessibleDescription(/Assumed/);
  await share.fill('60');
  await expect(page.getByText('At the peak, 180 sessions')).toBeVisible();

  const people = page.getByRole('textbox', { name: 'People', exact: true });
  await people.fill('20.000');
  await expect(people).toHaveAccessibleDescription(/Type 20,000 or 20/);
  await expect(answerOf(page)).toContainText('per person');
});

test('a change of unit or use keeps the bill, and going back restores what was typed', async ({ page }) => {
  await openExample(page, '300 developers');
  const choose = (name, label) => page.getByRole('combobox', { name }).selectOption({ label });
  const total = verdictOf(page).locator('[data-figure=total]');
  await expect(verdictOf(page)).toContainText('per person');
  const bill = await total.innerText();

  await choose('Traffic in', 'Requests');
  await expect(fieldOf(page, 'History in each prompt')).toHaveValue('95.7');
  await expect(verdictOf(page)).not.toContainText('per person');
  await expect(total).toHaveText(bill);

  await choose('Used for', 'Chat');
  await choose('Traffic in', 'People');
  await choose('Used for', 'Coding agent');
  await expect(fieldOf(page, 'People')).toHaveValue('300');
  await expect(total).toHaveText(bill);
});

test('agent sessions say what sizes the fleet, and show the cliff', async ({ page }) => {
  await openExample(page, 'Agent sessions');
  await expect(await showEvidence(page)).toContainText(/sizes this fleet\. It needs sticky routing/);
  await openTab(page, 'Hardware');
  await expect(page.getByRole('application', { name: /Cache hit rate against Sessions per replica/ })).toBeVisible();
});

test('a batch gets GPUs, hours and one total, and keeps them in its link', async ({ page }) => {
  await openExample(page, 'Five million documents by tomorrow');
  await expect(answerOf(page)).toContainText(/The batch takes [\d.]+ h on \d+ GPUs?/);
  await expect(page).toHaveURL(/[?&]s=/);
  await page.reload();
  await expect(page.getByRole('textbox', { name: 'Deadline' })).toHaveValue('24');
  await expect(verdictOf(page)).toContainText('in total');
  await expect(verdictOf(page)).not.toContainText('per month');
});

test('a budget gives the people that it covers, on each of several models', async ({ page }) => {
  await openExample(page, 'Which model can we afford?');
  await expect(answerOf(page)).toContainText(/A budget of \$10,000 is expected to cover up to [\d.KM]+ people/);
  await openTab(page, 'Models');
  const table = page.getByRole('group', { name: 'Models compared' });
  await expect(table).toContainText('DeepSeek-V3.2');
  await button(page, 'Remove DeepSeek-V3.2').click();
  await expect(table).not.toContainText('DeepSeek-V3.2');
});

test('a target that nothing meets offers the nearest that works', async ({ page }) => {
  await open(page, { target: { ttftMs: 1, ttftPercentile: 95 } });
  await expect(answerOf(page)).toContainText('Nothing meets the TTFT limit');
  await button(page, 'Use that target').click();
  await expect(verdictOf(page).getByRole('heading')).toContainText(/^Run /);
});
