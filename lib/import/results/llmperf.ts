import { at, numberAt, textAt } from '../json';
import { toMs } from '../numbers';
import { dayOf, jsonReader } from './reader';

/** LLMPerf's inter-token latency has the wait for the first token in it, so there is no TPOT to read. */
export const readLlmperf = jsonReader(
  (record) => at(record, 'results_mean_output_throughput_token_per_s', 'results_num_requests_started') !== undefined,
  (record) => {
    const result = (name: string) => numberAt(record, `results_${name}`);
    return {
      tool: 'LLMPerf',
      concurrency: numberAt(record, 'num_concurrent_requests'),
      completed: result('num_completed_requests'),
      failed: result('number_errors'),
      inputTokens: result('number_input_tokens_mean'),
      outputTokens: result('number_output_tokens_mean'),
      outputTokPerS: result('mean_output_throughput_token_per_s'),
      ttftMeanMs: toMs(result('ttft_s_mean'), 's'),
      ttftP50Ms: toMs(result('ttft_s_quantiles_p50'), 's'),
      ttftP95Ms: toMs(result('ttft_s_quantiles_p95'), 's'),
      ttftP99Ms: toMs(result('ttft_s_quantiles_p99'), 's'),
      setup: { model: textAt(record, 'model'), date: dayOf(numberAt(record, 'timestamp')) },
    };
  },
);
