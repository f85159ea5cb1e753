import { formatNumber, formatPercent } from '@/lib/base/format';
import { SCORECARD, type ScorecardRow } from '@/lib/performance/scorecard';
import { DataTable } from '../ui/data-table';
import { Section } from '../ui/section';

const HEADER = [
  'Held out',
  'Throughput error, median',
  'Time per token error, mean',
  'TTFT error, median',
  'Target',
  'Typical range',
  'In range',
  'In narrow range',
  'Points',
];

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

function Target({ target }: Pick<ScorecardRow, 'target'>) {
  if (!target) return <span className="text-muted">none</span>;
  return (
    <span className={`whitespace-nowrap ${target.isMet ? '' : 'font-semibold text-warn'}`}>
      {target.measure === 'medianThroughputError' ? 'median' : 'mean'} {formatPercent(target.atMost)},{' '}
      {target.isMet ? 'met' : 'missed'}
    </span>
  );
}

const cellsOf = (row: ScorecardRow) => [
  <div key="trial" className="min-w-40">
    <p className="font-medium">{row.heldOut}</p>
    <p className="text-muted">{row.method}</p>
  </div>,
  percent(row.medianThroughputError),
  percent(row.meanTimePerTokenError),
  percent(row.medianTtftError),
  <Target key="target" target={row.target} />,
  <span key="range" className="whitespace-nowrap">
    −{formatPercent(1 - row.typicalRange.low)} to +{formatPercent(row.typicalRange.high - 1)}
  </span>,
  formatPercent(row.rangeCoverage),
  formatPercent(row.coverageWithoutRerun),
  formatNumber(row.points),
];

export function Scorecard() {
  const { kvPool } = SCORECARD;
  return (
    <Section id="scorecard" title="Scorecard">
      <p className="max-w-3xl text-xs leading-relaxed">
        We hide whole groups of the {formatNumber(SCORECARD.points)} published points, fit the model again without them,
        and predict them. The misses set each 80% range, and no group helps to set the range that it is judged by.
      </p>
      <DataTable label="Scorecard" header={HEADER} rows={SCORECARD.rows.map(cellsOf)} isWide />
      <p className="max-w-3xl text-xs leading-relaxed text-muted">
        A range should hold 75 to 85% of points. The narrow range does when the rest of the same benchmark is known, but
        your server is not that benchmark. So ranges also allow for the difference between two runs of one set-up, which
        makes them wider than the first rows need. In the calculator that allowance fades to nothing at a measured
        request shape, and is never added to a curve of your own.
      </p>
      <p className="max-w-3xl text-xs leading-relaxed">
        <strong className="font-medium">KV pool.</strong> We hide each of {kvPool.logs} real start-up logs, fit the
        engine’s reserve to the others, and predict its pool. The median error is {percent(kvPool.medianError)},{' '}
        {kvPool.logsWithinTenPercent} are within 10%, and the worst is off by {formatPercent(kvPool.worstError)}.
      </p>
    </Section>
  );
}
