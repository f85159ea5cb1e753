import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';
import { isFirefox } from './page';

export const FIREFOX_DOWNLOADS = resolve('test-results/downloads');

/** Firefox makes an empty file first, and fills one that ends in `.part`. */
const finishedFiles = () =>
  (existsSync(FIREFOX_DOWNLOADS) ? readdirSync(FIREFOX_DOWNLOADS) : [])
    .map((name) => join(FIREFOX_DOWNLOADS, name))
    .filter((path) => !path.endsWith('.part') && statSync(path, { throwIfNoEntry: false })?.size);

/** The path of the file that a control saves. Firefox tells Playwright of no such download, so its folder is watched. */
export async function saved(page, control) {
  if (!isFirefox(page)) {
    const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
    return download.path();
  }
  const before = finishedFiles();
  const added = () => finishedFiles().find((path) => !before.includes(path));
  await control.click();
  await expect.poll(added).toBeDefined();
  return added();
}
