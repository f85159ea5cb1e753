import { formatNumber, formatPercent } from '@/lib/base/format';
import { BACKTEST, type BacktestRow } from '@/lib/performance/scorecard';
import { DataTable } from '../ui/data-table';
import { Section } from '../ui/section';

const HEADER = [
  'Hidden',
  'Bill over the real one, median',
  'Miss either way, median',
  'Real bill under budget',
  'Fleets',
];

const cellsOf = ({ evidence, isLarge, medianBillError, medianMiss, shareUnderBudget, fleets }: BacktestRow) => [
  `${evidence === 'estimated' ? 'The model' : 'The request shape'}${isLarge ? ', fleets of 10 replicas or more' : ''}`,
  ...[medianBillError, medianMiss, shareUnderBudget].map(formatPercent),
  formatNumber(fleets),
];

export function Backtest() {
  return (
    <Section id="backtest" title="The expected bill, and what to budget">
      <p className="max-w-3xl text-xs leading-relaxed">
        We hide a model or a request shape, choose the cheapest fleet from what is left, and price that fleet on its
        real runs. The cheapest of many estimates tends to be a lucky one, so the expected bill is read a little below
        the centre of the range: where this test’s median error is nil. The figure to budget is read where nine real
        bills in ten stay under it.
      </p>
      <DataTable label="Backtest" header={HEADER} rows={BACKTEST.rows.map(cellsOf)} isWide />
    </Section>
  );
}
