import { writeFileSync } from 'node:fs';
import { renderTable } from '@/cli/output';
import type { Curve } from '@/lib/catalog/schema';
import { PLANNING } from '@/lib/performance/capacity';
import { loadPointsOf } from '@/lib/performance/load-points';
import { isPlain, isTrusted } from '@/lib/performance/published';
import type { Ranges } from '@/lib/performance/ranges';
import type { Goal, Scorecard, ScorecardRow } from '@/lib/performance/scorecard';
import { allCurves } from '@/server/benchmarks';
import { fingerprintOf } from './accuracy/fingerprint';
import { POOL_LOGS, scorePools } from './accuracy/reserve';
import { figuresOf, rangesOf, ttftSpreadOf } from './accuracy/score';
import { TRIALS } from './accuracy/scorecard-plan';

const plain = allCurves().filter(isPlain);
const results = new Map(
  TRIALS.map(({ id, heldOut, run }) => {
    console.error(`Holding out: ${heldOut}`);
    return [id, run(plain)];
  }),
);

const rangesWithout = (hidden: Set<Curve | null | undefined>): Ranges =>
  rangesOf(
    (gap) =>
      results.get(gap)?.filter(({ curve, prediction }) => !hidden.has(curve) && !hidden.has(prediction?.basis)) ?? [],
  );

const ranges = rangesWithout(new Set());
const rows = TRIALS.map(({ id, heldOut, method, goals = [] }): ScorecardRow => {
  const figures = figuresOf(results.get(id) ?? [], ranges, rangesWithout);
  const isMet = ({ measure, atLeast = 0, atMost }: Goal) => figures[measure] >= atLeast && figures[measure] <= atMost;
  return { id, heldOut, method, ...figures, targets: goals.map((goal) => ({ ...goal, isMet: isMet(goal) })) };
});

const curves = plain.filter(isTrusted);
const scorecard: Scorecard = {
  fingerprint: fingerprintOf(curves, ranges),
  curves: curves.length,
  points: curves.flatMap(loadPointsOf).length,
  rows,
  kvPool: scorePools(POOL_LOGS),
};
writeFileSync('data/ranges.json', `${JSON.stringify(ranges, null, 2)}\n`);
const planning = {
  ...PLANNING,
  ttftSpread: ttftSpreadOf(results.get('model') ?? []),
  ttftSpreadPastEnd: ttftSpreadOf(results.get('load') ?? []),
};
writeFileSync('data/planning.json', `${JSON.stringify(planning, null, 2)}\n`);
writeFileSync('data/scorecard.json', `${JSON.stringify(scorecard, null, 2)}\n`);

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
const header = [
  'Held out',
  'Points',
  'Throughput, median',
  'Bias',
  'Time per token, mean',
  'TTFT, median',
  'In range',
  'Missed',
];
const table = rows.map((row) => [
  row.heldOut,
  String(row.points),
  ...[row.medianThroughputError, row.bias, row.meanTimePerTokenError, row.medianTtftError, row.rangeCoverage].map(
    percent,
  ),
  row.targets.flatMap(({ measure, isMet }) => (isMet ? [] : measure)).join(', '),
]);
console.log(renderTable(header, table));
console.log(
  `KV pool, one log held out: median ${percent(scorecard.kvPool.medianError)}, worst ${percent(scorecard.kvPool.worstError)}`,
);
