import { at, numberAt, textAt } from '../json';
import { precisionOf } from '../names';
import { ratio } from '../numbers';
import { wordsOf } from '../text';
import { blocksOf, labelledValues } from './console';
import { entriesAt, jsonReader, type Reader, type Reading, ttftsOf } from './reader';

const tool = 'trtllm-bench';
const warnings = ['trtllm-bench drives the engine without HTTP, so a server will be somewhat slower.'];

function engineOf(backend: string | null): string | null {
  const words = wordsOf(backend?.toLowerCase() ?? '');
  return words === 'pytorch' ? 'trtllm' : /^(trt|tensorrt)$/.test(words) ? 'trtllm-compiled' : null;
}

/** `dtype` reads bfloat16 for quantized models too, so it counts only where there is no quantization. */
const precisionFrom = (quantization: string | null, dtype: string | null) =>
  precisionOf(quantization && !/^(none|no_quant)$/i.test(quantization) ? quantization : dtype);

export const readTrtllmJson = jsonReader(
  (record) => at(record, 'performance.system_output_throughput_tok_s') !== undefined,
  (record) => ({
    tool,
    warnings,
    completed: numberAt(record, 'request_info.num_requests'),
    meanConcurrency: numberAt(record, 'request_info.avg_num_concurrent_requests'),
    inputTokens: numberAt(record, 'request_info.avg_input_length'),
    outputTokens: numberAt(record, 'request_info.avg_output_length'),
    outputTokPerS: numberAt(record, 'performance.system_output_throughput_tok_s'),
    ...ttftsOf((statistic) => numberAt(record, `streaming_metrics.ttft_percentiles.${statistic}`)),
    ttftMeanMs: numberAt(record, 'streaming_metrics.avg_ttft_ms'),
    tpotP50Ms: numberAt(record, 'streaming_metrics.tpot_percentiles.p50'),
    meanLatencyMs: numberAt(record, 'performance.avg_request_latency_ms'),
    durationS: ratio(numberAt(record, 'performance.total_latency_ms'), 1000),
    server: {
      model: textAt(record, 'engine.model'),
      engine: engineOf(textAt(record, 'engine.backend')),
      gpu: textAt(record, 'machine.name'),
      gpus: numberAt(record, 'world_info.world_size'),
      precision: precisionFrom(textAt(record, 'engine.quantization'), textAt(record, 'engine.dtype')),
      speculative: at(record, 'decoding_stats') !== undefined,
    },
  }),
);

const LAYOUT = {
  openers: [
    /= (pytorch backend|engine details)/i,
    /= request details/i,
    /= world \+ runtime/i,
    /performance overview/i,
    /request throughput \(req\/sec\) ?:/i,
  ],
};

function readBlock(text: string): Reading {
  const { number, ms, word } = labelledValues(text);
  const tensorParallel = number('tp size');
  const backend = /pytorch backend/i.test(text) ? 'pytorch' : /engine details/i.test(text) ? 'trt' : '';
  return {
    tool,
    warnings,
    completed: number('number of requests'),
    meanConcurrency: number('number of concurrent requests'),
    inputTokens: number('average input length'),
    outputTokens: number('average output length'),
    // Up to 0.16 the only figure was a bare "Token Throughput", and it counted output alone.
    outputTokPerS: number('total output throughput') ?? number('token throughput'),
    ...ttftsOf((statistic) => ms(`\\[ttft\\] ${statistic}`)),
    ttftMeanMs: ms('\\[ttft\\] average|average time-to-first-token \\[ttft\\]'),
    tpotP50Ms: ms('\\[tpot\\] p50'),
    meanLatencyMs: ms('average request latency'),
    requestsPerS: number('request throughput'),
    durationS: ratio(ms('total latency'), 1000),
    server: {
      model: word('model'),
      engine: engineOf(backend),
      gpus: tensorParallel && tensorParallel * (number('pp size') ?? 1),
      precision: precisionFrom(word('quantization'), word('(?<!cache )dtype')),
      speculative: /decoding statistics/i.test(text),
    },
  };
}

export const readTrtllmConsole: Reader = ({ text }) =>
  blocksOf(text, LAYOUT)
    .filter((block) => /(output|token) throughput \(tokens\/sec\) ?:/i.test(block.text))
    .flatMap((block) => entriesAt(block.line, () => readBlock(block.text)));
