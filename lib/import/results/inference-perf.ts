import { InputError } from '../../base/input-error';
import { at, numberAt } from '../json';
import { ratio, toMs } from '../numbers';
import { jsonReader, ttftsOf } from './reader';

export const readInferencePerfJson = jsonReader(
  (record) => at(record, 'load_summary') !== undefined && at(record, 'successes') !== undefined,
  (record) => {
    const [concurrency, rate] = [
      numberAt(record, 'load_summary.concurrency'),
      numberAt(record, 'load_summary.requested_rate'),
    ];
    if (concurrency === null && rate === null) {
      throw new InputError('this report averages all the stages. Add the stage_N_lifecycle_metrics.json files');
    }
    const served = (...paths: string[]) => numberAt(at(record, 'successes'), ...paths);
    const ms = (name: string, statistic: string) =>
      toMs(served(`latency.${name}.${statistic.replace('p50', 'median')}`, `latency.${name}.${statistic}`), 's');
    return {
      tool: 'inference-perf',
      concurrency,
      // At a fixed concurrency, the rate only releases all the requests at once.
      requestRate: concurrency === null ? rate : null,
      inputTokens: served('prompt_tokens.mean', 'prompt_len.mean'),
      outputTokens: served('output_len.mean', 'output_tokens.mean'),
      outputTokPerS: served('throughput.output_tokens_per_sec'),
      ...ttftsOf((statistic) => ms('time_to_first_token', statistic)),
      tpotP50Ms: ms('time_per_output_token', 'p50'),
      meanLatencyMs: ms('request_latency', 'mean'),
      completed: served('count'),
      failed: numberAt(record, 'failures.count'),
      server: { sharedPrefixShare: ratio(served('prompt_tokens.cached'), served('prompt_tokens.total')) },
    };
  },
);
