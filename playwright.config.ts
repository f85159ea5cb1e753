import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/chromium.mjs';
import { PROBE_SECRET } from './tests/support/probe-secret';

const port = Number(process.env.E2E_PORT ?? 3117);

export default defineConfig({
  testDir: 'tests/e2e',
  timeout: 90_000,
  expect: { timeout: 15_000 },
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  use: { baseURL: `http://127.0.0.1:${port}`, viewport: { width: 1280, height: 800 }, launchOptions: launchOptions() },
  webServer: {
    command: `node dist/cli.cjs serve --port ${port}`,
    url: `http://127.0.0.1:${port}/api/health`,
    env: { TOKENBILL_PROBE_SECRET: PROBE_SECRET },
  },
});
