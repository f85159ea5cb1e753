import { writeFileSync } from 'node:fs';
import { renderTable } from '@/cli/output';
import { groupBy } from '@/lib/base/collections';
import type { Curve } from '@/lib/catalog/schema';
import { loadPointsOf } from '@/lib/performance/load-points';
import { isTrusted } from '@/lib/performance/published';
import type { Ranges } from '@/lib/performance/ranges';
import type { Scorecard, ScorecardRow } from '@/lib/performance/scorecard';
import { allCurves } from '@/server/benchmarks';
import { fingerprintOf } from './accuracy/fingerprint';
import { POOL_LOGS, scorePools } from './accuracy/reserve';
import { figuresOf, rangeOf } from './accuracy/score';
import { TRIALS } from './accuracy/scorecard-plan';
import type { Outcome } from './accuracy/trials';

const curves = allCurves().filter(isTrusted);
const results = TRIALS.map((trial) => {
  console.error(`Holding out: ${trial.heldOut.toLowerCase()}`);
  return { trial, outcomes: trial.run(curves) };
});

function rangesFrom(isUsed: (outcome: Outcome) => boolean): Ranges {
  const entries = results.flatMap(({ trial: { id }, outcomes }) =>
    id === 'source' ? [] : [[id, rangeOf(id, outcomes.filter(isUsed))]],
  );
  return Object.fromEntries(entries) as Ranges;
}

const ranges = rangesFrom(() => true);
const rows = results.map(({ trial: { id, heldOut, method, target }, outcomes }): ScorecardRow => {
  const byGroup = groupBy(outcomes, ({ group }) => group);
  const figures = figuresOf(outcomes, ranges, (group) => {
    const hidden = new Set<Curve | null | undefined>(byGroup.get(group)?.map(({ curve }) => curve));
    return rangesFrom(({ curve, prediction }) => !hidden.has(curve) && !hidden.has(prediction?.basis));
  });
  return {
    id,
    heldOut,
    method,
    ...figures,
    target: target ? { ...target, isMet: figures[target.measure] <= target.atMost } : null,
  };
});

const scorecard: Scorecard = {
  fingerprint: fingerprintOf(curves, ranges),
  curves: curves.length,
  points: curves.flatMap(loadPointsOf).length,
  rows,
  kvPool: scorePools(POOL_LOGS),
};
writeFileSync('data/ranges.json', `${JSON.stringify(ranges, null, 2)}\n`);
writeFileSync('data/scorecard.json', `${JSON.stringify(scorecard, null, 2)}\n`);

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
const table = rows.map((row) => [
  row.heldOut,
  String(row.points),
  ...[row.medianThroughputError, row.meanTimePerTokenError, row.medianTtftError].map(percent),
  ...[row.coverageWithoutRerun, row.rangeCoverage].map(percent),
  row.target ? `${percent(row.target.atMost)} ${row.target.isMet ? 'met' : 'missed'}` : '',
]);
console.log(
  renderTable(
    [
      'Held out',
      'Points',
      'Throughput, median',
      'Time per token, mean',
      'TTFT, median',
      'In narrow range',
      'In range',
      'Target',
    ],
    table,
  ),
);
console.log(
  `KV pool, one log held out: median ${percent(scorecard.kvPool.medianError)}, worst ${percent(scorecard.kvPool.worstError)}`,
);
