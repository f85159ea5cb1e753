import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** @returns {string | undefined} Undefined leaves Playwright to use its own. */
export function chromiumOnPath() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export const launchOptions = () => ({
  executablePath: chromiumOnPath(),
  args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
});
