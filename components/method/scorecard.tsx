import { formatNumber, formatPercent } from '@/lib/base/format';
import { type Goal, SCORECARD, type ScorecardRow } from '@/lib/performance/scorecard';
import { DataTable } from '../ui/data-table';
import { Section } from '../ui/section';

const HEADER = [
  'Held out',
  'Throughput error, median',
  'Bias',
  'Time per token error, mean',
  'In range',
  'Typical range',
  'TTFT error, median',
  'Points',
];

const percent = (share: number | null) =>
  share === null ? '' : `${(share * 100).toFixed(1).replace('-0.0', '0.0').replace('-', '−')}%`;

/** A figure, over its target if it has one. */
function scored(row: ScorecardRow, measure: Goal['measure']) {
  const target = row.targets.find((each) => each.measure === measure);
  return (
    <div key={measure} className="whitespace-nowrap">
      {percent(row[measure])}
      {target && (
        <p className={target.isMet ? 'text-muted' : 'font-semibold text-warn'}>
          {target.isMet ? 'met' : 'missed'}{' '}
          {target.atLeast ? `${formatNumber(target.atLeast * 100).replace('-', '−')} to ` : ''}
          {formatPercent(target.atMost)}
        </p>
      )}
    </div>
  );
}

const cellsOf = (row: ScorecardRow) => [
  <div key="trial" className="min-w-40">
    <p className="font-medium">{row.heldOut}</p>
    <p className="text-muted">{row.method}</p>
  </div>,
  scored(row, 'medianThroughputError'),
  scored(row, 'bias'),
  scored(row, 'meanTimePerTokenError'),
  scored(row, 'rangeCoverage'),
  <span key="range" className="whitespace-nowrap">
    {row.typicalSpread &&
      `−${formatPercent(1 - Math.exp(-row.typicalSpread))} to +${formatPercent(Math.exp(row.typicalSpread) - 1)}`}
  </span>,
  percent(row.medianTtftError),
  formatNumber(row.points),
];

export function Scorecard() {
  const { kvPool, cliffs } = SCORECARD;
  return (
    <Section id="scorecard" title="Scorecard">
      <p className="max-w-3xl text-xs leading-relaxed">
        We hide whole groups of published points, fit the model again without them, and predict them. The misses set
        each 80% range, and no group helps to set the range that it is judged by.
      </p>
      <DataTable label="Scorecard" header={HEADER} rows={SCORECARD.rows.map(cellsOf)} isWide />
      <p className="max-w-3xl text-xs leading-relaxed text-muted">
        A bias above 0 is optimistic. Each 80% range is meant for your server, so it allows for the difference between
        two runs of one set-up, and small labs count as much as large ones in setting it. In the calculator it fades to
        nothing at a measured request shape.
      </p>
      <p className="max-w-3xl text-xs leading-relaxed">
        <strong className="font-medium">KV pool.</strong> We hide each of {kvPool.logs} real start-up logs, fit the
        engine’s reserve to the others, and predict its pool. The median error is {percent(kvPool.medianError)},{' '}
        {kvPool.logsWithinTenPercent} are within 10%, and the worst is off by {formatPercent(kvPool.worstError)}.
      </p>
      <p className="max-w-3xl text-xs leading-relaxed">
        <strong className="font-medium">Agent sessions.</strong> We hide each published series and predict the number of
        sessions at which half its cache hits are lost. The evidence is thin: most series only bound that point, and
        their lengths are assumed.
      </p>
      <DataTable
        label="Agent sessions"
        header={['Held out', 'Measured', 'Predicted', 'Within 1.5 times']}
        rows={cliffs.map(({ run, measured, predicted, isMet }) => [
          run,
          measured,
          formatNumber(predicted),
          isMet ? 'yes' : 'no',
        ])}
      />
    </Section>
  );
}
