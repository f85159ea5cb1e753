import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** @param {string[]} names */
export function programOnPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Undefined leaves Playwright to use its own. */
const chromiumOnPath = () => programOnPath(NAMES);

export const launchOptions = () => ({
  executablePath: chromiumOnPath(),
  args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
});

/** @param {string} command */
const succeeds = (command) => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;

export async function ensureChromium() {
  if (chromiumOnPath()) return;
  const { chromium } = await import('@playwright/test');
  if (existsSync(chromium.executablePath()) || succeeds('npx playwright install chromium')) return;
  const mayInstallPackages = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');
  if (mayInstallPackages && succeeds('apt-get update && apt-get install -y chromium') && chromiumOnPath()) return;
  console.error(
    'The browser tests and benchmarks need Chromium, and none could be installed. Put one on PATH and try again.',
  );
  process.exit(1);
}
