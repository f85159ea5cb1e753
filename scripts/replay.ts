import { renderTable } from '@/cli/output';
import { median } from '@/lib/base/statistics';
import { replayFleets } from './accuracy/replay';

const rows = replayFleets();
const table = rows.map(({ load, realGpus, plannedGpus, ratio }) => [
  load,
  `${realGpus}`,
  `${plannedGpus}`,
  ratio.toFixed(2),
]);
console.log(renderTable(['Published load', 'Real GPUs', 'Planned', 'Ratio'], table));
console.log(`The median plan is ${median(rows.map(({ ratio }) => ratio))?.toFixed(2)} times the real fleet.`);
