import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromiumOnPath } from './chromium.mjs';
import { build, install, run } from './prepare-checkout.mjs';

/** @param {string} command */
const succeeds = (command) => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;

async function ensureChromium() {
  if (chromiumOnPath()) return;
  const { chromium } = await import('@playwright/test');
  if (existsSync(chromium.executablePath()) || succeeds('npx playwright install chromium')) return;
  const mayInstallPackages = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');
  if (mayInstallPackages && succeeds('apt-get update && apt-get install -y chromium') && chromiumOnPath()) return;
  console.error(
    'The browser tests need Chromium, and none could be installed. Put one on PATH and run npm test again.',
  );
  process.exit(1);
}

install();
await ensureChromium();
build();
run('npx vitest run');
run('npx playwright test');
