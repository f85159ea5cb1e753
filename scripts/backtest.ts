import { readFileSync, writeFileSync } from 'node:fs';
import { renderTable } from '@/cli/output';
import { formatPercent } from '@/lib/base/format';
import { isTrusted } from '@/lib/performance/published';
import { allCurves } from '@/server/benchmarks';
import { backtest, quantileFrom } from './accuracy/backtest';

const rows = backtest(allCurves().filter(isTrusted), JSON.parse(readFileSync('data/ranges.json', 'utf8')));
const chosen = quantileFrom(rows);
const table = rows.map((row) => [
  formatPercent(row.quantile) + (row === chosen ? ', chosen' : ''),
  String(row.fleets),
  ...[
    row.shareTooSmall,
    row.shareOfLargeTooSmall,
    row.shareTooSmallWithLoneSetups,
    row.meanOverspend,
    row.medianBillError,
  ].map(formatPercent),
]);
console.log(
  renderTable(
    [
      'Planned at',
      'Fleets',
      'Too small',
      'Of large ones',
      'With lone set-ups',
      'Overspend, mean',
      'Bill over the real one, median',
    ],
    table,
  ),
);
if (!chosen) throw new Error('At every quantile, too many fleets are too small.');

const { quantile, shareOfRange } = chosen;
writeFileSync('data/planning.json', `${JSON.stringify({ quantile, shareOfRange }, null, 2)}\n`);
writeFileSync('data/backtest.json', `${JSON.stringify(rows, null, 2)}\n`);
