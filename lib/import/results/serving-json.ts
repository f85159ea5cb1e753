import { sum } from '../../base/statistics';
import { at, listAt, numberAt, textAt } from '../json';
import { engineIdOf, precisionOf } from '../names';
import { ratio } from '../numbers';
import { dayOf, jsonReader, type Reading, type Server, ttftsOf } from './reader';
import { sweptServer } from './vllm-sweep';

export const VLLM_TOOL = 'vllm bench serve';
export const SGLANG_TOOL = 'SGLang bench_serving';

/** Where the server sends no usage, SGLang's client assumes that every requested token was made. */
export function retokenizedWarnings(generated: number | null, retokenized: number | null): string[] {
  const share = ratio(retokenized, generated);
  return share !== null && share < 0.8
    ? ['The text that came back holds far fewer tokens than were counted, so the throughput may be too high.']
    : [];
}

/** SGLang's client grew out of vLLM's, and they still share these fields. */
function sharedFields(record: unknown): Omit<Reading, 'tool'> {
  const completed = numberAt(record, 'completed');
  return {
    completed,
    concurrency: numberAt(record, 'max_concurrency'),
    requestRate: numberAt(record, 'request_rate'),
    inputTokens: ratio(numberAt(record, 'total_input_tokens'), completed),
    outputTokens: ratio(numberAt(record, 'total_output_tokens'), completed),
    outputTokPerS: numberAt(record, 'output_throughput'),
    ...ttftsOf((statistic) =>
      numberAt(record, `${statistic.replace('p50', 'median')}_ttft_ms`, `${statistic}_ttft_ms`),
    ),
    tpotMeanMs: numberAt(record, 'mean_tpot_ms'),
    tpotP50Ms: numberAt(record, 'median_tpot_ms', 'p50_tpot_ms'),
    meanLatencyMs: numberAt(record, 'mean_e2el_ms', 'mean_e2e_latency_ms'),
    durationS: numberAt(record, 'duration'),
  };
}

const isServing = (record: unknown) =>
  at(record, 'completed') !== undefined && at(record, 'output_throughput', 'total_output_tokens') !== undefined;
const isSglang = (record: unknown) => at(record, 'total_output_tokens_retokenized') !== undefined;

export function readVllmRun(record: unknown): Reading {
  const [sent, completed] = [numberAt(record, 'num_prompts'), numberAt(record, 'completed')];
  return {
    ...sharedFields(record),
    tool: VLLM_TOOL,
    requested: sent,
    repeat: numberAt(record, 'run_number'),
    failed: numberAt(record, 'failed') ?? (sent !== null && completed !== null ? sent - completed : null),
    server: {
      model: textAt(record, 'model_id'),
      date: dayOf(at(record, 'date')),
      speculative: Boolean(numberAt(record, 'spec_decode_acceptance_length')),
      // The rest is there only if the user passed it with --metadata.
      engine: engineIdOf(textAt(record, 'engine', 'framework')),
      gpu: textAt(record, 'gpu', 'gpu_type'),
      gpus: numberAt(record, 'gpus', 'num_gpus', 'gpu_count'),
      precision: precisionOf(textAt(record, 'precision', 'quantization')),
      ...sweptServer(record),
    },
  };
}

export const readVllmJson = jsonReader((record) => isServing(record) && !isSglang(record), readVllmRun);

/** With data-parallel attention, the data-parallel ranks share the tensor-parallel GPUs. */
function gpusOf(server: unknown): number {
  const copies = at(server, 'enable_dp_attention') === true ? 1 : (numberAt(server, 'dp_size') ?? 1);
  return (numberAt(server, 'tp_size') ?? Number.NaN) * (numberAt(server, 'pp_size') ?? 1) * copies;
}

/** Only an SGLang server answers with its arguments. They can hold an API key, so none is passed on unread. */
function serverSetup(info: unknown): Partial<Server> {
  const [prefill, decode] = [listAt(info, 'prefill') ?? [], listAt(info, 'decode') ?? []];
  const server = decode[0] ?? info;
  if (numberAt(server, 'tp_size') === null) return {};
  const isHalfKnown = prefill.length === 0 && (decode.length > 0 || textAt(server, 'disaggregation_mode') !== null);
  return {
    engine: 'sglang',
    model: textAt(server, 'model_path'),
    gpus: isHalfKnown ? null : sum((decode.length > 0 ? [...prefill, ...decode] : [server]).map(gpusOf)) || null,
    precision: precisionOf(textAt(server, 'quantization')),
    speculative: textAt(server, 'speculative_algorithm') !== null,
  };
}

export const readSglangJson = jsonReader(
  (record) => isServing(record) && isSglang(record),
  (record) => ({
    ...sharedFields(record),
    tool: SGLANG_TOOL,
    meanConcurrency: numberAt(record, 'concurrency'),
    requested: listAt(record, 'errors')?.length,
    server: { speculative: Boolean(numberAt(record, 'accept_length')), ...serverSetup(at(record, 'server_info')) },
    warnings: retokenizedWarnings(
      numberAt(record, 'total_output_tokens'),
      numberAt(record, 'total_output_tokens_retokenized'),
    ),
  }),
);
