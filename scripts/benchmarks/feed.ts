import { z } from 'zod';
import { InputError } from '@/lib/base/input-error';
import { agentRunOf } from './agent-runs';
import type { AgentRun } from './measurements';
import {
  inMs,
  type Kind,
  kindOf,
  optionalFigure,
  parallelSizesOf,
  positive,
  rowSchema,
  toHundredths,
  UNREADABLE,
} from './rows';
import type { Run } from './runs';

/** Lengths are drawn evenly from 80% to 100% of the nominal ones. */
const MEAN_SHARE_OF_NOMINAL = 0.9;
/** Requests in flight by Little's law, over the stated concurrency. Real rows give 0.87 to 1. */
const PLAUSIBLE_OCCUPANCY = { min: 0.6, max: 1.2 };
const IMPLAUSIBLE = 'throughput and latency disagree';
const MOST_BROKEN_SHARE = 0.2;
/** From this day, Dynamo's vLLM runs of DeepSeek-V4-Pro accept drafts at a set rate. A curve must have real acceptance. */
const FORCED_ACCEPTANCE_SINCE = '2026-07-29';

const fixedRowSchema = rowSchema.extend({
  /** Null in a replay of real traffic. */
  isl: positive.nullable(),
  osl: positive.nullable(),
  metrics: z.looseObject({
    output_tput_per_gpu: positive,
    mean_ttft: positive,
    median_ttft: positive,
    p90_ttft: optionalFigure,
    p99_ttft: optionalFigure,
    mean_tpot: positive,
    median_tpot: positive,
    p99_tpot: optionalFigure,
  }),
});
type Row = z.infer<typeof fixedRowSchema>;

/** The release in an image's tag, else the whole tag. */
function versionOf(image: Row['image']): string | undefined {
  const tag = image?.split(':')[1];
  return /^v?(\d+\.\d+\.\d+(?:rc\d+)?(?:\.post\d+)?)/.exec(tag ?? '')?.[1] ?? (tag || undefined);
}

/** On one machine `num_decode_gpu` may be TP times EP, though both use the same GPUs. */
function deploymentOf(row: Row, orchestrator?: string) {
  const parallel = { tensorParallel: row.decode_tp, expertParallel: row.decode_ep || undefined };
  if (!row.disagg) {
    return {
      gpus: row.decode_tp,
      ...parallel,
      layout: row.decode_dp_attention ? ('dp-attention' as const) : undefined,
    };
  }
  const disaggregated = {
    prefillGpus: row.num_prefill_gpu,
    decodeGpus: row.num_decode_gpu,
    prefillWorkers: row.prefill_num_workers || undefined,
    decodeWorkers: row.decode_num_workers || undefined,
    dpAttention: row.decode_dp_attention || undefined,
    orchestrator,
  };
  const gpus = row.num_prefill_gpu + row.num_decode_gpu;
  return { gpus, ...parallel, layout: 'disaggregated' as const, disaggregated };
}

/** A row as a run, or why it is left out. */
function runOf(given: unknown, { orchestrator, model, gpu, engine, precision, speculative }: Kind): Run | string {
  if (fixedRowSchema.pick({ isl: true }).safeParse(given).data?.isl === null) return 'no fixed request shape';
  const row = fixedRowSchema.safeParse(given).data;
  if (!row?.isl || !row.osl) return UNREADABLE;
  if (row.disagg ? !row.num_prefill_gpu || !row.num_decode_gpu : row.is_multinode) return 'several machines, not split';
  const { metrics, conc: concurrency } = row;
  if (Object.values(parallelSizesOf(metrics, 'decode')).some((size) => size > 1))
    return 'pipeline or context parallelism';
  const mayBeForced = model === 'deepseek-v4-pro' && orchestrator === 'dynamo' && engine === 'vllm';
  if (mayBeForced && speculative !== 'none' && row.date >= FORCED_ACCEPTANCE_SINCE) return 'forced draft acceptance';
  const deployment = deploymentOf(row, orchestrator);
  const outputTokens = Math.round(row.osl * MEAN_SHARE_OF_NOMINAL);
  const outputTokPerS = metrics.output_tput_per_gpu * (row.disagg ? row.num_decode_gpu : deployment.gpus);
  const occupancy = (outputTokPerS * (metrics.mean_ttft / outputTokens + metrics.mean_tpot)) / concurrency;
  if (occupancy < PLAUSIBLE_OCCUPANCY.min || occupancy > PLAUSIBLE_OCCUPANCY.max) return IMPLAUSIBLE;
  return {
    date: row.date,
    engineVersion: versionOf(row.image),
    conditions: {
      model,
      gpu,
      ...deployment,
      tuning: 'tuned',
      engine,
      precision,
      speculative,
      inputTokens: Math.round(row.isl * MEAN_SHARE_OF_NOMINAL),
      outputTokens,
      nominalShape: `${row.isl}/${row.osl}`,
    },
    point: {
      concurrency,
      outputTokPerS: toHundredths(outputTokPerS),
      ttftMs: inMs({ mean: metrics.mean_ttft, p50: metrics.median_ttft, p90: metrics.p90_ttft, p99: metrics.p99_ttft }),
      tpotMs: inMs({ mean: metrics.mean_tpot, p50: metrics.median_tpot, p99: metrics.p99_tpot }),
    },
  };
}

function resultOf(given: unknown): Run | AgentRun | string {
  const kind = kindOf(given);
  if (typeof kind === 'string') return kind;
  return kind.isAgentic ? agentRunOf(given, kind) : runOf(given, kind);
}

/** One reply of the InferenceX API: its runs, and a reason for each row that is left out. It may have none. */
export function readFeed(reply: unknown, today: string): { runs: Run[]; agentRuns: AgentRun[]; leftOut: string[] } {
  if (!Array.isArray(reply)) throw new InputError('it is not a list of benchmark rows');
  const results = reply.map(resultOf);
  const usable = results.filter((result) => typeof result !== 'string');
  const leftOut = results.filter((result) => typeof result === 'string');
  const future = usable.find(({ date = '' }) => date > today);
  if (future) throw new InputError(`it has a run from ${future.date}, which is in the future`);

  // A broken agent row is only reported: the curves do not depend on it.
  const ofCurves = results.filter((_result, index) => reply[index]?.benchmark_type !== 'agentic_traces');
  const runs = usable.filter((run) => 'point' in run);
  for (const fault of [UNREADABLE, IMPLAUSIBLE]) {
    const rows = ofCurves.filter((reason) => reason === fault).length;
    if (rows > MOST_BROKEN_SHARE * (rows + runs.length)) {
      throw new InputError(`it looks broken in ${rows} of ${reply.length} rows: ${fault}`);
    }
  }
  return { runs, agentRuns: usable.filter((run) => 'points' in run), leftOut };
}
