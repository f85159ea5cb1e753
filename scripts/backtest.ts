import { writeFileSync } from 'node:fs';
import { renderTable } from '@/cli/output';
import { formatPercent } from '@/lib/base/format';
import { PLANNING } from '@/lib/performance/capacity';
import { allCurves } from '@/server/benchmarks';
import { backtest, quantileFrom } from './accuracy/backtest';

const rows = backtest(allCurves());
const chosen = quantileFrom(rows);
const table = rows.map((row) => [
  formatPercent(row.quantile) + (row === chosen ? ', chosen' : ''),
  String(row.fleets),
  ...[
    row.shareTooSmall,
    row.shareOfLargeTooSmall,
    row.meanOverspend,
    row.medianBillError,
    row.medianBillErrorOfLarge,
  ].map(formatPercent),
]);
console.log(
  renderTable(
    [
      'Planned at',
      'Fleets',
      'Too small',
      'Of large ones',
      'Overspend, mean',
      'Bill over the real one, median',
      'Of large ones',
    ],
    table,
  ),
);
if (!chosen) throw new Error('At every quantile, too many fleets are too small.');

const { quantile, shareOfRange } = chosen;
writeFileSync('data/planning.json', `${JSON.stringify({ ...PLANNING, quantile, shareOfRange }, null, 2)}\n`);
writeFileSync('data/backtest.json', `${JSON.stringify(rows, null, 2)}\n`);
