// Usage: npm run bench [plan|worst|page|api|images|busy|memory]...
// It runs bundled, as the product does.
import { cpus } from 'node:os';
import { renderTable } from '@/cli/output';
import { build } from '../../scripts/prepare-checkout.mjs';
import { startApp } from '../support/server-process';
import { benchApi } from './api';
import { benchBusy } from './busy';
import { benchImages } from './images';
import { benchMemory } from './memory';
import { benchPage } from './page';
import { benchPlan } from './plan';
import { benchWorstCase } from './worst-case';

const asked =
  process.argv.length > 2 ? process.argv.slice(2) : ['plan', 'worst', 'page', 'api', 'images', 'busy', 'memory'];
const rows = asked.includes('plan') ? benchPlan() : [];
if (asked.includes('worst')) rows.push(...benchWorstCase());
if (asked.some((name) => name !== 'plan' && name !== 'worst')) {
  build();
  const app = await startApp();
  if (asked.includes('page')) rows.push(...(await benchPage(app.url)));
  if (asked.includes('api')) rows.push(...(await benchApi(app)));
  if (asked.includes('images')) rows.push(...(await benchImages(app.url)));
  if (asked.includes('busy')) rows.push(...(await benchBusy(app.url)));
  app.stop();
  if (asked.includes('memory')) rows.push(...(await benchMemory()));
}

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}`);
const cells = rows.map(({ what, measured, target, holds }) => [what, measured, target, holds ? 'holds' : 'MISSED']);
console.log(renderTable(['What', 'Measured', 'Target', ''], cells, [0, 3]));
process.exitCode = rows.length > 0 && rows.every(({ holds }) => holds) ? 0 : 1;
