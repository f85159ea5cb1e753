import { renderTable } from '@/cli/output';
import { formatPercent } from '@/lib/base/format';
import { PLANNING } from '@/lib/performance/capacity';
import { allCurves } from '@/server/benchmarks';
import { POOL_LOGS, scorePools } from './accuracy/reserve';
import { rangesOf, rowOf, ttftSpreadOf } from './accuracy/score';
import { TRIALS } from './accuracy/scorecard-plan';
import { allSeries } from './accuracy/series';
import { fitSessions, scoreCliffs } from './accuracy/sessions';
import { writeData } from './accuracy/write-data';

const all = allSeries(allCurves());
const results = TRIALS.map((trial) => {
  console.error(`Holding out: ${trial.heldOut}`);
  return { trial, outcomes: trial.run(all) };
});
const ranges = rangesOf(results);
const rows = results.map((result) => rowOf(result, results, ranges));
const [kvPool, cliffs] = [scorePools(POOL_LOGS), scoreCliffs()];

writeData('ranges', ranges);
writeData('sessions', fitSessions());
const ofNewModels = results.find(({ trial }) => trial.id === 'model')?.outcomes ?? [];
writeData('planning', { ...PLANNING, ttftSpread: ttftSpreadOf(ofNewModels) });
writeData('scorecard', { rows, kvPool, cliffs });

const percent = (share: number | null) => (share === null ? '' : `${(share * 100).toFixed(1)}%`);
const header = ['Held out', 'Points', 'Throughput', 'Bias', 'Time per token', 'TTFT', 'In range', 'Missed'];
const table = rows.map((row) => [
  row.heldOut,
  String(row.points),
  ...[row.medianThroughputError, row.bias, row.meanTimePerTokenError, row.medianTtftError, row.rangeCoverage].map(
    percent,
  ),
  row.targets.flatMap(({ measure, isMet }) => (isMet ? [] : measure)).join(', '),
]);
console.log(renderTable(header, table));
console.log(`KV pool: median error ${percent(kvPool.medianError)}, worst ${formatPercent(kvPool.worstError)}\n`);
const cliffRows = cliffs.map(({ run, measured, predicted }) => [run, measured, String(predicted)]);
console.log(renderTable(['Agent run, held out', 'Cliff measured', 'Predicted'], cliffRows));
