import { defineConfig } from '@playwright/test';
import config from './playwright.config';
import { programOnPath } from './scripts/chromium.mjs';

// An ordinary Firefox, driven over WebDriver BiDi, in place of Playwright's patched build.
export default defineConfig(config, {
  testMatch: /(share|embed)\.spec/,
  use: {
    browserName: 'firefox',
    channel: 'moz-firefox',
    launchOptions: { executablePath: programOnPath(['firefox', 'firefox-esr']) },
  },
});
