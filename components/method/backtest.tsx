import { formatNumber, formatPercent } from '@/lib/base/format';
import { PLANNING } from '@/lib/performance/capacity';
import { BACKTEST, type BacktestRow } from '@/lib/performance/scorecard';
import { DataTable } from '../ui/data-table';
import { Section } from '../ui/section';

const HEADER = [
  'Planned at quantile',
  'Fleets too small',
  'Large fleets too small',
  'Bill over the real one, median',
  'The same, large fleets',
  'Cost over the best set-up, mean',
  'Fleets',
];

function cellsOf(row: BacktestRow) {
  const shares = [
    row.shareTooSmall,
    row.shareOfLargeTooSmall,
    row.medianBillError,
    row.medianBillErrorOfLarge,
    row.meanOverspend,
  ];
  const isUsed = row.quantile === PLANNING.quantile;
  const cells = [
    formatPercent(row.quantile) + (isUsed ? ', in use' : ''),
    ...shares.map(formatPercent),
    formatNumber(row.fleets),
  ];
  return cells.map((cell, column) => (isUsed ? <strong key={HEADER[column]}>{cell}</strong> : cell));
}

export function Backtest() {
  return (
    <Section id="backtest" title="How cautious a plan is">
      <p className="max-w-3xl text-xs leading-relaxed">
        A figure that nobody measured is planned at a low quantile of its range. To pick it, we hide a model, choose
        fleets from estimates, and price them on the model’s real runs. We use the least cautious quantile at which no
        more than 1 fleet in 10 is too small, with 20% headroom. A large fleet has 10 replicas or more.
      </p>
      <DataTable label="Backtest" header={HEADER} rows={BACKTEST.map(cellsOf)} isWide />
    </Section>
  );
}
