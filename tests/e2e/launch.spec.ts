import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { open, openTab } from '../support/page';

const AGENTS = {
  model: 'qwen3.6-35b-a3b',
  engines: ['vllm'],
  gpus: ['h200'],
  traffic: { people: { count: 2000, use: 'coding-agent' } },
};

test("a coding agent's command has its tool parser and router, and keeps the reader's choices", async ({ page }) => {
  await open(page, AGENTS, 'Deploy');
  const section = page.locator('#working');
  const command = section.locator('code').first();
  await expect(command).toContainText(/--tool-call-parser.*vllm-router/s);
  await expect(section).toContainText('not run on a GPU');

  await section.getByLabel('Tool calls').uncheck();
  await section.getByText('Kubernetes', { exact: true }).click();
  await openTab(page, 'Measure');
  await openTab(page, 'Deploy');
  await expect(command).toContainText('kind: Service');
  await expect(command).not.toContainText('--tool-call-parser');
  expect((await new AxeBuilder({ page }).include('#working').analyze()).violations).toEqual([]);
});
