// What every row of the InferenceX API has, whether its requests were of one length or replayed agent sessions.
import { z } from 'zod';
import { GPUS, modelById } from '@/lib/catalog/catalog';
import { PRECISIONS } from '@/lib/catalog/precision';
import type { LatencyMs } from '@/lib/catalog/schema';

/** By the name that the API is asked for, the key of each model in its reply, and our id. */
const FAMILIES = {
  'DeepSeek-R1-0528': { dsr1: 'deepseek-r1' },
  'DeepSeek-V4-Pro': { dsv4: 'deepseek-v4-pro' },
  'DeepSeek-V4.1-Flash': { dsv41flash: 'deepseek-v4.1-flash' },
  'GLM-5': { glm5: 'glm-5', 'glm5.1': 'glm-5.1' },
  'GLM-5.2': { 'glm5.2': 'glm-5.2', 'glm5.3': 'glm-5.3' },
  'GLM-5.3-Flash': { 'glm5.3flash': 'glm-5.3-flash' },
  'gpt-oss-120b': { gptoss120b: 'gpt-oss-120b' },
  'Kimi-K2.5': { 'kimik2.5': 'kimi-k2.5', 'kimik2.6': 'kimi-k2.6', 'kimik2.7-code': 'kimi-k2.7-code' },
  'Kimi-K3': { kimik3: 'kimi-k3' },
  'Llama-3.3-70B-Instruct-FP8': { llama70b: 'llama-3.3-70b' },
  'MiniMax-M2.5': { 'minimaxm2.5': 'minimax-m2.5', 'minimaxm2.7': 'minimax-m2.7' },
  'MiniMax-M3': { minimaxm3: 'minimax-m3' },
  'Qwen-3.5-397B-A17B': { 'qwen3.5': 'qwen3.5-397b-a17b' },
  'Qwen3.8-27B': { 'qwen3.827b': 'qwen3.8-27b' },
};

export const API_URL = 'https://inferencex.semianalysis.com/api/v1/benchmarks';
export const API_URLS = Object.keys(FAMILIES).map((name) => `${API_URL}?model=${name}`);
export const MODEL_IDS = new Map(Object.values(FAMILIES).flatMap((models) => Object.entries<string>(models)));

const FRAMEWORK = /^(?:(dynamo|mori)-)?(vllm|sglang|trt)$/;

export const UNREADABLE = 'missing or unreadable fields';

const count = z.int().nonnegative();
export const positive = z.number().positive();
export const optionalFigure = z.number().nonnegative().nullish();

const kindSchema = z.object({
  model: z.string(),
  hardware: z.string(),
  framework: z.string(),
  precision: z.string(),
  spec_method: z.string().min(1),
  benchmark_type: z.string().optional(),
});

export const rowSchema = z.object({
  date: z.iso.date(),
  conc: z.int().positive(),
  image: z.string().nullish(),
  disagg: z.boolean(),
  is_multinode: z.boolean(),
  decode_tp: z.int().positive(),
  decode_ep: count,
  decode_dp_attention: z.boolean(),
  num_prefill_gpu: count,
  num_decode_gpu: count,
  prefill_num_workers: count,
  decode_num_workers: count,
});

/** A row's `metrics` also hold the parallel sizes that it has no column for. */
export function parallelSizesOf(metrics: Record<string, unknown>, side: 'prefill' | 'decode') {
  const sizeOf = (name: string) => Number(metrics[`${side}_${name}`] || metrics[name] || 1);
  return { pipeline: sizeOf('pp'), decodeContext: sizeOf('dcp_size'), prefillContext: sizeOf('pcp_size') };
}

export const toHundredths = (value: number): number => Math.round(value * 100) / 100;

export const inMs = (seconds: Partial<Record<keyof LatencyMs, number | null>>): LatencyMs =>
  Object.fromEntries(
    Object.entries(seconds).flatMap(([name, value]) => (value ? [[name, toHundredths(value * 1000)]] : [])),
  );

/** What a row ran, in our ids, or why it is left out. */
export function kindOf(given: unknown) {
  const kind = kindSchema.safeParse(given).data;
  if (!kind) return UNREADABLE;
  const model = MODEL_IDS.get(kind.model);
  const gpu = GPUS.find(({ id }) => id === kind.hardware || id === `${kind.hardware}-sxm`)?.id;
  const [, orchestrator, engine] = FRAMEWORK.exec(kind.framework) ?? [];
  const precision = PRECISIONS.find((each) => each === kind.precision);
  if (!model) return `unknown model ${kind.model}`;
  if (!gpu) return `unknown GPU ${kind.hardware}`;
  if (!engine) return `unknown engine ${kind.framework}`;
  if (!precision) return `unknown precision ${kind.precision}`;
  // Its "fp8" runs serve the maker's checkpoint, whose experts are in FP4. Only SGLang on AMD has one in FP8.
  const servesFp4 =
    model === 'deepseek-v4-pro' && precision === 'fp8' && !(engine === 'sglang' && gpu.startsWith('mi'));
  return {
    isAgentic: kind.benchmark_type === 'agentic_traces',
    orchestrator,
    model,
    gpu,
    engine: engine === 'trt' ? 'trtllm' : engine,
    precision: servesFp4 ? ('fp4' as const) : precision,
    // The publisher also calls a separate draft "mtp".
    speculative: kind.spec_method === 'mtp' ? (modelById(model).draft?.method ?? 'mtp') : kind.spec_method,
  };
}
export type Kind = Exclude<ReturnType<typeof kindOf>, string>;
