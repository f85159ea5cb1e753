import { at, numberAt, textAt } from '../json';
import { toMs } from '../numbers';
import { blocksOf, labelledValues } from './console';
import { dayOf, entriesAt, jsonReader, type Reader, type Reading, ttftsOf } from './reader';

/** LLMPerf's inter-token latency has the wait for the first token in it, so there is no TPOT to read. */
const distributions = (read: (metric: string, name: string) => number | null): Reading => ({
  tool: 'LLMPerf',
  inputTokens: read('number_input_tokens', 'mean'),
  outputTokens: read('number_output_tokens', 'mean'),
  ...ttftsOf((statistic) => toMs(read('ttft_s', statistic), 's')),
  meanLatencyMs: toMs(read('end_to_end_latency_s', 'mean'), 's'),
});

export const readLlmperfJson = jsonReader(
  (record) => at(record, 'results_mean_output_throughput_token_per_s', 'results_num_requests_started') !== undefined,
  (record) => ({
    ...distributions((metric, name) =>
      numberAt(record, `results_${metric}_${name}`, `results_${metric}_quantiles_${name}`),
    ),
    concurrency: numberAt(record, 'num_concurrent_requests'),
    completed: numberAt(record, 'results_num_completed_requests'),
    failed: numberAt(record, 'results_number_errors'),
    outputTokPerS: numberAt(record, 'results_mean_output_throughput_token_per_s'),
    server: { model: textAt(record, 'model'), date: dayOf(numberAt(record, 'timestamp')) },
  }),
);

const LAYOUT = { openers: [/\binter_token_latency_s\n/, /\bttft_s\n/, /number of errored requests: \d/i] };

/** Each metric's name stands alone on a line, above lines such as `p50 = 0.21`. */
function readBlock(text: string): Reading {
  const { number } = labelledValues(text);
  const below = (metric: string) => {
    const [upToNextName = ''] = (text.split(`${metric}\n`)[1] ?? '').split(/_(?:s|tokens)\n/, 1);
    return labelledValues(upToNextName.replaceAll(' = ', ': '));
  };
  return {
    ...distributions((metric, name) => below(metric).number(name)),
    completed: number('number of completed requests'),
    failed: number('number of errored requests'),
    outputTokPerS: number('overall output throughput'),
  };
}

export const readLlmperfConsole: Reader = ({ text }) =>
  blocksOf(text, LAYOUT)
    .filter((block) => /overall output throughput/i.test(block.text))
    .flatMap((block) => entriesAt(block.line, () => readBlock(block.text)));
