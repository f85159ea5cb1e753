import { minBy } from '@/lib/base/collections';
import { formatNumber } from '@/lib/base/format';
import { mean, sum, toDigits } from '@/lib/base/statistics';
import { gpuById, modelById } from '@/lib/catalog/catalog';
import { cliffSessions, type SessionFit, shareOfHistoryHit } from '@/lib/performance/sessions';
import { AGENT_RUNS } from '../benchmarks/measurements';

/** Those that show the cliff: a known pool, and no offload. */
const runs = AGENT_RUNS.flatMap(({ kvPoolTokens, hasOffload, points, ...run }) =>
  kvPoolTokens && !hasOffload
    ? {
        ...run,
        kvPoolTokens,
        points: points.flatMap(({ hitRate, ...point }) => (hitRate ? { hitRate, ...point } : [])),
      }
    : [],
);
type Run = (typeof runs)[number];

const MOST_ERROR_FACTOR = 1.5;
/** AgentX's hit rate with an unlimited cache, as its runs report it. */
const AGENTX_IDEAL_HIT_RATE = 0.97;
/** Assumed for the AgentX runs that give no length: midway between those that do, 87,000 and 138,000. */
const AGENTX_CONTEXT_TOKENS = 112_000;

const contextOf = (run: Run): number =>
  mean(run.points.map(({ meanInputTokens }) => meanInputTokens ?? AGENTX_CONTEXT_TOKENS)) ?? 0;
const historiesThatFit = (run: Run): number => run.kvPoolTokens / contextOf(run);

function sharesOf(run: Run): { sessions: number; share: number }[] {
  const ideal =
    run.workload === 'AgentX' ? AGENTX_IDEAL_HIT_RATE : Math.max(...run.points.map(({ hitRate }) => hitRate));
  return run.points.map(({ sessions, hitRate }) => ({ sessions, share: Math.min(1, hitRate / ideal) }));
}

const tenths = (from: number, to: number): number[] =>
  Array.from({ length: (to - from) * 10 + 1 }, (_, step) => toDigits(from + step / 10, 3));

/** Least squares on the share of hits, with each run counting once. Two parameters, so a grid does. */
export function fitSessions(among: readonly Run[] = runs): SessionFit {
  const grid = tenths(1, 6).flatMap((poolPerContext) =>
    tenths(1, 4).map((steepness) => ({ poolPerContext, steepness })),
  );
  const errorOn = (run: Run, fit: SessionFit) =>
    mean(
      sharesOf(run).map(
        ({ sessions, share }) => (shareOfHistoryHit(sessions, historiesThatFit(run), fit) - share) ** 2,
      ),
    ) ?? 0;
  return minBy(grid, (fit) => [sum(among.map((run) => errorOn(run, fit)))]) as SessionFit;
}

/** The sessions at which half the hits are lost. A run that stays on one side only bounds it. */
function measuredCliff(run: Run): { low: number; high: number; text: string } {
  const shares = sharesOf(run);
  const after = shares.find(({ share }) => share < 0.5);
  const before = shares.findLast(({ share }) => share >= 0.5);
  if (!before) return { low: 0, high: after?.sessions ?? 0, text: `under ${after?.sessions}` };
  if (!after) return { low: before.sessions, high: Infinity, text: `over ${before.sessions}` };
  const at =
    before.sessions * (after.sessions / before.sessions) ** ((before.share - 0.5) / (before.share - after.share));
  return { low: at, high: at, text: formatNumber(at) };
}

/** Each run's cliff, predicted from a fit to the others. */
export function scoreCliffs() {
  return runs.map((run) => {
    const predicted = cliffSessions(historiesThatFit(run), fitSessions(runs.filter((other) => other !== run)));
    const { low, high, text } = measuredCliff(run);
    return {
      run: `${modelById(run.model).name} on ${run.gpus} × ${gpuById(run.gpu).name}`,
      measured: text,
      predicted: toDigits(predicted, 3),
      isMet: predicted * MOST_ERROR_FACTOR >= low && predicted <= high * MOST_ERROR_FACTOR,
    };
  });
}
