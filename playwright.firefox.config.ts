import { resolve } from 'node:path';
import { defineConfig } from '@playwright/test';
import config from './playwright.config';
import { programOnPath } from './scripts/chromium.mjs';

export const FIREFOX_DOWNLOADS = resolve('test-results/downloads');

// An ordinary Firefox, driven over WebDriver BiDi. Playwright 1.65 and 1.66 cannot start Firefox 153 or 157 this way.
export default defineConfig(config, {
  testMatch: /(share|embed)\.spec/,
  grepInvert: /@chromium/,
  use: {
    browserName: 'firefox',
    channel: 'moz-firefox',
    launchOptions: {
      executablePath: programOnPath(['firefox', 'firefox-esr']),
      downloadsPath: FIREFOX_DOWNLOADS,
      firefoxUserPrefs: { 'dom.events.testing.asyncClipboard': true },
    },
  },
});
