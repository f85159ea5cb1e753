import { z } from 'zod';
import { InputError } from '@/lib/base/input-error';
import { GPUS } from '@/lib/catalog/catalog';
import { PRECISIONS } from '@/lib/catalog/precision';
import type { LatencyMs } from '@/lib/catalog/schema';
import type { Run } from './runs';

export const API_URLS = [
  'DeepSeek-R1-0528',
  'DeepSeek-V4-Pro',
  'GLM-5',
  'gpt-oss-120b',
  'Kimi-K2.5',
  'Llama-3.3-70B-Instruct-FP8',
  'MiniMax-M2.5',
  'Qwen-3.5-397B-A17B',
].map((model) => `https://inferencex.semianalysis.com/api/v1/benchmarks?model=${model}`);

const MODELS = new Map([
  ['dsr1', 'deepseek-r1'],
  ['dsv4', 'deepseek-v4-pro'],
  ['glm5', 'glm-5'],
  ['glm5.1', 'glm-5.1'],
  ['glm5.2', 'glm-5.2'],
  ['gptoss120b', 'gpt-oss-120b'],
  ['kimik2.5', 'kimi-k2.5'],
  ['kimik3', 'kimi-k3'],
  ['llama70b', 'llama-3.3-70b'],
  ['minimaxm2.5', 'minimax-m2.5'],
  ['minimaxm2.7', 'minimax-m2.7'],
  ['minimaxm3', 'minimax-m3'],
  ['qwen3.5', 'qwen3.5-397b-a17b'],
]);
const FRAMEWORK = /^(?:(dynamo|mori)-)?(vllm|sglang|trt)$/;
/** Lengths are drawn evenly from 80% to 100% of the nominal ones. */
const MEAN_SHARE_OF_NOMINAL = 0.9;
/** Requests in flight by Little's law, over the stated concurrency. Real rows give 0.87 to 1. */
const PLAUSIBLE_OCCUPANCY = { min: 0.6, max: 1.2 };
const MOST_BROKEN_SHARE = 0.2;

const count = z.int().nonnegative();
const positive = z.number().positive();
const optionalSeconds = z.number().nonnegative().nullish();

const kindSchema = z.object({
  model: z.string(),
  hardware: z.string(),
  framework: z.string(),
  precision: z.string(),
  /** Null in a replay of real traffic. */
  isl: positive.nullable(),
  osl: positive.nullable(),
});

const rowSchema = z.object({
  date: z.iso.date(),
  conc: z.int().positive(),
  image: z.string().nullish(),
  spec_method: z.string().min(1),
  disagg: z.boolean(),
  is_multinode: z.boolean(),
  decode_tp: z.int().positive(),
  decode_ep: count,
  decode_dp_attention: z.boolean(),
  num_prefill_gpu: count,
  num_decode_gpu: count,
  prefill_num_workers: count,
  decode_num_workers: count,
  metrics: z.object({
    output_tput_per_gpu: positive,
    mean_ttft: positive,
    median_ttft: positive,
    p90_ttft: optionalSeconds,
    p99_ttft: optionalSeconds,
    mean_tpot: positive,
    median_tpot: positive,
    p99_tpot: optionalSeconds,
  }),
});
type Row = z.infer<typeof rowSchema>;

const UNREADABLE = 'missing or unreadable fields';
const IMPLAUSIBLE = 'throughput and latency disagree';

const toHundredths = (value: number): number => Math.round(value * 100) / 100;

const inMs = (seconds: Partial<Record<keyof LatencyMs, number | null>>): LatencyMs =>
  Object.fromEntries(
    Object.entries(seconds).flatMap(([name, value]) => (value ? [[name, toHundredths(value * 1000)]] : [])),
  );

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
function runOf(given: unknown): Run | string {
  const kind = kindSchema.safeParse(given).data;
  if (!kind) return UNREADABLE;
  const model = MODELS.get(kind.model);
  const gpu = GPUS.find(({ id }) => id === kind.hardware || id === `${kind.hardware}-sxm`)?.id;
  const [, orchestrator, engine] = FRAMEWORK.exec(kind.framework) ?? [];
  const precision = PRECISIONS.find((each) => each === kind.precision);
  if (!model) return `unknown model ${kind.model}`;
  if (!gpu) return `unknown GPU ${kind.hardware}`;
  if (!engine) return `unknown engine ${kind.framework}`;
  if (!precision) return `unknown precision ${kind.precision}`;
  if (!kind.isl || !kind.osl) return 'no fixed request shape';

  const row = rowSchema.safeParse(given).data;
  if (!row) return UNREADABLE;
  if (row.disagg ? !row.num_prefill_gpu || !row.num_decode_gpu : row.is_multinode) return 'several machines, not split';
  const { metrics, conc: concurrency } = row;
  const deployment = deploymentOf(row, orchestrator);
  const outputTokens = Math.round(kind.osl * MEAN_SHARE_OF_NOMINAL);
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
      engine: engine === 'trt' ? 'trtllm' : engine,
      precision,
      speculative: row.spec_method,
      inputTokens: Math.round(kind.isl * MEAN_SHARE_OF_NOMINAL),
      outputTokens,
      nominalShape: `${kind.isl}/${kind.osl}`,
    },
    point: {
      concurrency,
      outputTokPerS: toHundredths(outputTokPerS),
      ttftMs: inMs({ mean: metrics.mean_ttft, p50: metrics.median_ttft, p90: metrics.p90_ttft, p99: metrics.p99_ttft }),
      tpotMs: inMs({ mean: metrics.mean_tpot, p50: metrics.median_tpot, p99: metrics.p99_tpot }),
    },
  };
}

/** One reply of the InferenceX API: its runs, and a reason for each row that is left out. */
export function readFeed(reply: unknown, today: string): { runs: Run[]; leftOut: string[] } {
  if (!Array.isArray(reply)) throw new InputError('it is not a list of benchmark rows');
  const results = reply.map(runOf);
  const runs = results.filter((result) => typeof result !== 'string');
  const leftOut = results.filter((result) => typeof result === 'string');
  for (const fault of [UNREADABLE, IMPLAUSIBLE]) {
    const rows = leftOut.filter((reason) => reason === fault).length;
    if (rows > MOST_BROKEN_SHARE * (rows + runs.length)) {
      throw new InputError(`it looks broken in ${rows} of ${reply.length} rows: ${fault}`);
    }
  }
  if (runs.length === 0) throw new InputError(`it has no usable row${leftOut[0] ? ` (${leftOut[0]})` : ''}`);
  const future = runs.find(({ date }) => date > today);
  if (future) throw new InputError(`it has a run from ${future.date}, which is in the future`);
  return { runs, leftOut };
}
