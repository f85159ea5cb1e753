import { expect } from '@playwright/test';

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const fieldOf = (page, name) => page.getByRole('textbox', { name, exact: true });
export const verdictOf = (page) => page.getByRole('region', { name: 'Verdict' });
export const unfold = (page, title) => page.locator('summary').getByText(title, { exact: true }).click();
export const tryExample = (page, label) => page.getByRole('combobox', { name: 'Examples' }).selectOption({ label });

export const isFirefox = (page) => page.context().browser().browserType().name() === 'firefox';

/** In a Firefox that is driven over BiDi, `fill` goes through React's own setter, so React sees no change. */
export async function typeInto(field, text) {
  if (!isFirefox(field.page())) return field.fill(text);
  await field.click();
  await field.evaluate((input, value) => {
    Reflect.set(HTMLInputElement.prototype, 'value', value, input);
    input.dispatchEvent(new InputEvent('input', { bubbles: true }));
  }, text);
}

export const linkOf = async (request, data) => (await (await request.post('/api/v1/plan', { data })).json()).link;

export async function answerTo(page, scenario) {
  const response = await page.request.post('/api/v1/plan', { data: JSON.stringify(scenario) });
  expect(response.ok(), await response.text()).toBe(true);
  return response.json();
}

/** A tab's sections load once the page is live, so their presence means that typing will be heard. */
const untilLive = (page) => page.getByRole('tabpanel').locator('section').first().waitFor();

export async function openTab(page, name) {
  await page.getByRole('tab', { name }).click();
  await page.getByRole('tabpanel', { name }).locator('section').first().waitFor();
}

/** Without a scenario, the page's own example. */
export async function open(page, scenario?, tab?) {
  await page.goto(scenario ? (await answerTo(page, scenario)).link : '/');
  await untilLive(page);
  if (tab) await openTab(page, tab);
}

export async function pickModel(page, query) {
  const picker = page.getByRole('combobox', { name: 'Model', exact: true });
  await picker.fill(query);
  await picker.press('Enter');
}

/** The verdict, with its evidence and caveats unfolded. */
export async function showEvidence(page) {
  await untilLive(page);
  const fold = verdictOf(page).locator('details');
  if (!(await fold.evaluate(({ open }) => open))) await fold.locator('summary').click();
  return verdictOf(page);
}
