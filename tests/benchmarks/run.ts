// Usage: npm run bench [plan|page|api|images]...
// It runs bundled, as the product does.
import { cpus } from 'node:os';
import { renderTable } from '@/cli/output';
import { build } from '../../scripts/prepare-checkout.mjs';
import { startApp } from '../support/server-process';
import { benchApi } from './api';
import { benchImages } from './images';
import { benchPage } from './page';
import { benchPlan } from './plan';

const asked = process.argv.length > 2 ? process.argv.slice(2) : ['plan', 'page', 'api', 'images'];
const rows = asked.includes('plan') ? benchPlan() : [];
if (asked.some((name) => name !== 'plan')) {
  build();
  const app = await startApp();
  if (asked.includes('page')) rows.push(...(await benchPage(app.url)));
  if (asked.includes('api')) rows.push(...(await benchApi(app)));
  if (asked.includes('images')) rows.push(...(await benchImages(app.url)));
  app.stop();
}

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}`);
const cells = rows.map(({ what, measured, target, holds }) => [what, measured, target, holds ? 'holds' : 'MISSED']);
console.log(renderTable(['What', 'Measured', 'Target', ''], cells, [0, 3]));
process.exitCode = rows.length > 0 && rows.every(({ holds }) => holds) ? 0 : 1;
