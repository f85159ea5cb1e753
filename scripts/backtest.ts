import { renderTable } from '@/cli/output';
import { formatPercent } from '@/lib/base/format';
import { PLANNING } from '@/lib/performance/capacity';
import { allCurves } from '@/server/benchmarks';
import { backtest } from './accuracy/backtest';
import { fingerprintOf } from './accuracy/fingerprint';
import { allSeries } from './accuracy/series';
import { writeData } from './accuracy/write-data';

const all = allSeries(allCurves());
const { places, rows } = backtest(all);
writeData('planning', { ...PLANNING, ...places });
writeData('backtest', { fingerprint: fingerprintOf(all, places), rows });

const table = rows.map(({ evidence, isLarge, fleets, medianBillError, medianMiss, shareUnderBudget }) => [
  `${evidence}${isLarge ? ', large' : ''}`,
  String(fleets),
  ...[medianBillError, medianMiss, shareUnderBudget].map(formatPercent),
]);
console.log(renderTable(['Fleets', 'Count', 'Bill over the real one', 'Miss either way', 'Under budget'], table));
console.log(`Expected at ${places.expectedPlace} of the range, and the budget at ${places.budgetPlace}.`);
