// InferenceX's replays of coding-agent sessions. The field names are those of InferenceX-app's `agentic-v3-flatten.ts`.
import { z } from 'zod';
import { canonicalJson, groupBy, minBy } from '@/lib/base/collections';
import { toDigits } from '@/lib/base/statistics';
import type { AgentRun } from './measurements';
import {
  API_URL,
  inMs,
  type Kind,
  optionalFigure,
  parallelSizesOf,
  positive,
  rowSchema,
  toHundredths,
  UNREADABLE,
} from './rows';

const SOURCE = `SemiAnalysis InferenceX, ${API_URL} (Apache-2.0)`;

const agentRowSchema = rowSchema.extend({
  prefill_tp: z.int().positive(),
  prefill_dp_attention: z.boolean(),
  offload_mode: z.string().nullish(),
  metrics: z.looseObject({
    /** For all GPUs. The basis of `output_tput_per_gpu` has changed over time, so that is not read. */
    output_tput_tps: positive,
    total_tput_tps: positive,
    tput_per_gpu: positive,
    mean_input_tokens: optionalFigure,
    mean_output_tokens_actual: optionalFigure,
    server_gpu_cache_hit_rate: optionalFigure,
    server_cpu_cache_hit_rate: optionalFigure,
    theoretical_cache_hit_rate: optionalFigure,
    mean_ttft: optionalFigure,
    median_ttft: optionalFigure,
    p90_ttft: optionalFigure,
    median_intvty: optionalFigure,
    p90_intvty: optionalFigure,
    kv_cache_pool_tokens: optionalFigure,
    allocated_cpu_dram_gb: optionalFigure,
  }),
});
type AgentRow = z.infer<typeof agentRowSchema>;

function serversOf(row: AgentRow, side: 'prefill' | 'decode', sideGpus: number): AgentRun['servers'] {
  const { pipeline, decodeContext, prefillContext } = parallelSizesOf(row.metrics, side);
  const tensorRanks = row[`${side}_tp`];
  const gpus = tensorRanks * pipeline * prefillContext;
  return {
    count: sideGpus / gpus,
    gpus,
    attentionRanks: row[`${side}_dp_attention`] ? tensorRanks : 1,
    contextRanks: decodeContext * prefillContext,
    pipelineStages: pipeline,
  };
}

const rounded = (value?: number | null) => (value ? toHundredths(value) : undefined);
/** An engine's counters sometimes give more than 1, which says nothing. */
const shareOf = (value?: number | null) => (typeof value === 'number' && value <= 1 ? toDigits(value, 4) : undefined);

/** A row as a run of one point, or why it is left out. */
export function agentRunOf(given: unknown, { model, gpu, engine, precision, speculative }: Kind): AgentRun | string {
  const row = agentRowSchema.safeParse(given).data;
  if (!row) return UNREADABLE;
  const { metrics } = row;
  // The columns count an undivided server's GPUs in several ways. The two throughputs leave no doubt.
  const gpus = Math.round(metrics.total_tput_tps / metrics.tput_per_gpu);
  const servers = serversOf(row, 'decode', row.disagg ? row.num_decode_gpu : gpus);
  const prefillServers = row.disagg ? serversOf(row, 'prefill', gpus - row.num_decode_gpu) : undefined;
  if ([servers, prefillServers ?? servers].some(({ count }) => count < 1 || !Number.isInteger(count)))
    return 'its GPUs do not add up';
  const hasOffload = row.offload_mode ? row.offload_mode === 'on' : undefined;
  const point = {
    sessions: row.conc,
    meanInputTokens: rounded(metrics.mean_input_tokens),
    meanOutputTokens: rounded(metrics.mean_output_tokens_actual),
    hitRate: shareOf(metrics.server_gpu_cache_hit_rate),
    offloadHitRate: shareOf(metrics.server_cpu_cache_hit_rate),
    idealHitRate: shareOf(metrics.theoretical_cache_hit_rate),
    outputTokPerS: toHundredths(metrics.output_tput_tps),
    totalTokPerS: toHundredths(metrics.total_tput_tps),
    ttftMs: inMs({ mean: metrics.mean_ttft, p50: metrics.median_ttft, p90: metrics.p90_ttft }),
    userTokPerS: { p50: rounded(metrics.median_intvty), p90: rounded(metrics.p90_intvty) },
  };
  return {
    model,
    gpu,
    gpus,
    engine,
    precision,
    servers,
    prefillServers,
    speculative,
    // No field says so, but every one of the publisher's agent scripts sets the acceptance.
    isAcceptanceForced: speculative !== 'none' || undefined,
    hasOffload,
    offloadGb: (hasOffload && metrics.allocated_cpu_dram_gb) || undefined,
    kvPoolTokens: Math.round(metrics.kv_cache_pool_tokens ?? 0) || undefined,
    workload: 'AgentX',
    date: row.date,
    source: SOURCE,
    points: [point],
  };
}

/** What makes two points the same load of the same set-up. A quote names the draft's method more exactly than the API. */
function loadOf(run: AgentRun): string {
  const setup = [run.model, run.gpu, run.engine, run.precision, run.servers, run.prefillServers, run.hasOffload];
  return canonicalJson([setup, run.speculative === 'none', run.points[0]?.sessions]);
}

/** Each load keeps its latest run, which also replaces a second-hand quote of it. Other sources stay as they are. */
export function mergedAgentRuns(stored: readonly AgentRun[], incoming: readonly AgentRun[]) {
  const isReplaceable = ({ source, isSecondHand }: AgentRun) => source === SOURCE || isSecondHand;
  const known = stored.filter(isReplaceable).flatMap((run) => run.points.map((point) => ({ ...run, points: [point] })));
  const latest = [...groupBy([...known, ...incoming], loadOf).values()].flatMap(
    (same) => minBy(same, ({ isSecondHand, date = '' }) => [Number(isSecondHand ?? false), -Date.parse(date)]) ?? [],
  );
  const joined = [...groupBy(latest, ({ points, ...conditions }) => canonicalJson(conditions)).values()].map(
    (same) => ({
      ...same[0],
      points: same.flatMap(({ points }) => points).sort((a, b) => a.sessions - b.sessions),
    }),
  );
  return {
    agentRuns: [...stored.filter((run) => !isReplaceable(run)), ...joined],
    changes: latest.filter((run) => incoming.includes(run)),
  };
}
