import { median } from '@/lib/base/statistics';
import { ENGINES, engineById, gpuById, modelById, sourceById } from '@/lib/catalog/catalog';
import type { Curve } from '@/lib/catalog/schema';
import { isAllAtOnce } from '@/lib/performance/choose-curve';
import { hardwareLimitWarning } from '@/lib/performance/hardware-limit';
import { loadPointsOf } from '@/lib/performance/load-points';
import { PLAIN, type Server, serverOfRun, USUAL_DRAFT_TOKENS } from '@/lib/performance/server';
import { tokensPerStepOf } from '@/lib/performance/timing';
import { type LoadPoint, type Workload, workloadOfRun } from '@/lib/performance/types';
import { AGENT_RUNS, type AgentRun, DRAFT_ACCEPTANCE, LONG_PROMPT_RUNS } from '../benchmarks/measurements';

/** Measurements of one server on one workload, from a source of any kind. The fit and the scorecard read only these. */
export interface Series {
  kind: 'sweep' | 'all-at-once' | 'agents' | 'one-phase';
  server: Server;
  workload: Workload;
  points: LoadPoint[];
  lab: string;
  /** The month, where it is known. */
  month?: string;
  tuning?: Curve['tuning'];
  /** Only a curve can be a plan's basis. */
  curve?: Curve;
}

/** Publishers' names start with the lab's, and one lab may have several sources. */
const labOf = (source: string): string => sourceById(source).publisher.replace(/^The /, '').replace(/\W.*/, '');

/** A split deployment is never estimated, and a run that beats the hardware is not believed. */
export function seriesOfCurves(curves: readonly Curve[]): Series[] {
  return curves.flatMap((curve): Series | [] => {
    const [server, points] = [serverOfRun(curve), loadPointsOf(curve)];
    if (points.length === 0 || server.split || hardwareLimitWarning(curve, server)) return [];
    const kind = isAllAtOnce(curve) ? 'all-at-once' : 'sweep';
    const origin = { lab: labOf(curve.source), month: curve.date?.slice(0, 7), tuning: curve.tuning };
    return { kind, server, workload: workloadOfRun(curve), points, ...origin, curve };
  });
}

/** Assumed, where a run gives no lengths: AgentX's are near the middle of the runs that do give them. */
export function agentShapeOf({ workload }: AgentRun) {
  if (workload.startsWith('Mooncake')) return { inputTokens: 64_000, outputTokens: 400, historyShare: 0.9 };
  if (workload.startsWith('live')) return { inputTokens: 50_000, outputTokens: 320, historyShare: 0.957 };
  return { inputTokens: 120_000, outputTokens: 950, historyShare: 0.957 };
}

const ACCEPTANCES = Array.from({ length: 99 }, (_, hundredths) => (hundredths + 1) / 100);

/** A run that forced acceptance set it to what was measured on coding prompts. */
function forcedAcceptanceOf(model: string): number | undefined {
  const own = DRAFT_ACCEPTANCE.filter((each) => each.model === model && each.isThinking);
  const measured = own.flatMap(({ points }) => points.filter(({ draftTokens }) => draftTokens === USUAL_DRAFT_TOKENS));
  const tokensPerStep = median(measured.map((point) => point.tokensPerStep));
  return ACCEPTANCES.find((each) => tokensPerStepOf(USUAL_DRAFT_TOKENS, each) >= (tokensPerStep ?? Infinity));
}

export function serverOfAgentRun(run: AgentRun): Server {
  const model = modelById(run.model);
  const { gpus, attentionRanks, contextRanks, pipelineStages } = run.servers;
  return {
    ...PLAIN,
    model,
    // An engine outside the catalogue gets groups of its own, and vLLM's memory rule.
    engine: ENGINES.find(({ id }) => id === run.engine) ?? { ...engineById('vllm'), id: run.engine },
    gpu: gpuById(run.gpu),
    gpusPerReplica: gpus,
    precision: run.precision ?? model.defaultPrecision,
    kvPrecision: run.kvPrecision ?? null,
    attentionRanks,
    contextRanks,
    pipelineStages,
    draftTokens: (run.speculative ?? 'none') === 'none' ? 0 : (run.draftTokens ?? USUAL_DRAFT_TOKENS),
  };
}

/** Below this hit rate, or above this use of the pool, a run is over the cliff. It then shows memory, not speed. */
const HEALTHY = { leastHitRate: 0.85, mostKvUse: 0.7 };

function seriesOfAgents(run: AgentRun): Series[] {
  if (run.prefillServers) return [];
  const shape = agentShapeOf(run);
  const draftAcceptance = run.isAcceptanceForced && forcedAcceptanceOf(run.model);
  return run.points.flatMap((point): Series | [] => {
    const { ttftMs = {}, hitRate = shape.historyShare, kvUseShare = 0 } = point;
    const userTokPerS = point.userTokPerS?.mean ?? point.userTokPerS?.p50;
    if (!point.outputTokPerS || !userTokPerS) return [];
    if (hitRate < HEALTHY.leastHitRate || kvUseShare > HEALTHY.mostKvUse) return [];
    const { meanInputTokens: inputTokens = shape.inputTokens, meanOutputTokens: outputTokens = shape.outputTokens } =
      point;
    // By Little's law. A server that is idle part of the time runs at the speed of one request.
    const seconds = 1 / userTokPerS + (ttftMs.mean ?? ttftMs.p50 ?? 0) / 1000 / outputTokens;
    const concurrency = Math.max(1, (point.outputTokPerS / run.servers.count) * seconds);
    return {
      kind: 'agents',
      server: serverOfAgentRun(run),
      workload: { inputTokens, outputTokens, sharedPrefixShare: 0, historyShare: hitRate, draftAcceptance },
      points: [{ concurrency, outputTokPerS: concurrency / seconds, ttftMs }],
      lab: `agents ${run.workload.split(' ')[0]}`,
      month: run.date?.slice(0, 7),
      tuning: run.workload.startsWith('live') ? undefined : 'tuned',
    };
  });
}

/** Long enough that decoding on a warm context is all that counts. */
const DECODE_ONLY_TOKENS = 1000;

function seriesOfOnePhase(run: (typeof LONG_PROMPT_RUNS)[number]): Series[] {
  const server = {
    ...PLAIN,
    model: modelById(run.model),
    engine: engineById(run.engine),
    gpu: gpuById(run.gpu),
    gpusPerReplica: run.gpus,
    precision: run.precision,
    kvPrecision: null,
    contextRanks: run.contextRanks,
    draftTokens: run.speculative === 'none' ? 0 : USUAL_DRAFT_TOKENS,
  };
  return run.points.flatMap(({ contextTokens, concurrency, prefillTokPerS, ...point }): Series | [] => {
    const outputTokPerS = prefillTokPerS ? prefillTokPerS / contextTokens : point.outputTokPerS;
    if (!outputTokPerS) return [];
    const phase = prefillTokPerS ? { outputTokens: 1 } : { outputTokens: DECODE_ONLY_TOKENS, historyShare: 1 };
    return {
      kind: 'one-phase',
      server,
      workload: { inputTokens: Math.max(1, contextTokens), sharedPrefixShare: 0, ...phase },
      points: [{ concurrency, outputTokPerS, ttftMs: {} }],
      lab: run.source,
    };
  });
}

/** The published curves, with the agent and long-prompt runs that are not curves. */
export const allSeries = (curves: readonly Curve[]): Series[] => [
  ...seriesOfCurves(curves),
  ...AGENT_RUNS.flatMap(seriesOfAgents),
  ...LONG_PROMPT_RUNS.flatMap(seriesOfOnePhase),
];
