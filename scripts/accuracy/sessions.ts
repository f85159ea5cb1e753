import { minBy } from '@/lib/base/collections';
import { formatNumber } from '@/lib/base/format';
import { mean, sum, toDigits } from '@/lib/base/statistics';
import { gpuById, modelById } from '@/lib/catalog/catalog';
import type { CliffRow } from '@/lib/performance/scorecard';
import { shareOfHistoriesHit } from '@/lib/performance/sessions';
import { AGENT_RUNS, type AgentRun } from '../benchmarks/measurements';
import { agentShapeOf } from './series';

const MOST_ERROR_FACTOR = 1.5;
/** AgentX's hit rate with an unlimited cache, as its runs report it. */
const AGENTX_IDEAL_HIT_RATE = 0.97;

/** The share of the possible hits that were found in the GPUs' pool, at each load. */
function sharesOf({ workload, points }: AgentRun): { sessions: number; share: number }[] {
  const ideal = workload === 'AgentX' ? AGENTX_IDEAL_HIT_RATE : Math.max(...points.map(({ hitRate = 0 }) => hitRate));
  return points.flatMap(({ sessions, hitRate }) => (hitRate ? { sessions, share: Math.min(1, hitRate / ideal) } : []));
}

const RUNS = AGENT_RUNS.filter((run) => run.kvPoolTokens && sharesOf(run).length > 0);

function sessionsHeldBy(run: AgentRun, memoryPerContext: number): number {
  const contextTokens = mean(run.points.map(({ meanInputTokens }) => meanInputTokens ?? agentShapeOf(run).inputTokens));
  return (run.kvPoolTokens ?? 0) / (contextTokens ?? 1) / memoryPerContext;
}

/** Least squares on the share of hits, with each run counting once. One parameter, so a grid does. */
export function fitSessions(among: readonly AgentRun[] = RUNS): { memoryPerContext: number } {
  const errorOn = (run: AgentRun, memoryPerContext: number) => {
    const held = sessionsHeldBy(run, memoryPerContext);
    return mean(sharesOf(run).map(({ sessions, share }) => (shareOfHistoriesHit(sessions, held) - share) ** 2)) ?? 0;
  };
  const grid = Array.from({ length: 51 }, (_, tenths) => (10 + tenths) / 10);
  return { memoryPerContext: minBy(grid, (each) => [sum(among.map((run) => errorOn(run, each)))]) as number };
}

/** The sessions at which half the hits are lost. A run that stays on one side only bounds it. */
function measuredCliff(run: AgentRun): { low: number; high: number; text: string } {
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
export function scoreCliffs(): CliffRow[] {
  return RUNS.map((run) => {
    const { memoryPerContext } = fitSessions(RUNS.filter((other) => other !== run));
    const predicted = sessionsHeldBy(run, memoryPerContext) * Math.SQRT2;
    const { low, high, text } = measuredCliff(run);
    return {
      run: `${modelById(run.model).name} on ${run.gpus} × ${gpuById(run.gpu).name}`,
      measured: text,
      predicted: toDigits(predicted, 3),
      isMet: predicted * MOST_ERROR_FACTOR >= low && predicted <= high * MOST_ERROR_FACTOR,
    };
  });
}
