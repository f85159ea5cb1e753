import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { FIREFOX_DOWNLOADS } from '../../playwright.firefox.config';
import { isFirefox } from './page';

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
