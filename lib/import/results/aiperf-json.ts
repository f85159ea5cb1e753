import { isRecord, unique } from '../../base/collections';
import { sum } from '../../base/statistics';
import { at, listAt, numberAt, textAt } from '../json';
import { toMs } from '../numbers';
import { dayOf, jsonReader, ttftsOf } from './reader';

const valuesOf = (value: unknown): unknown[] => (isRecord(value) ? Object.values(value) : []);

/** Telemetry covers whole machines, so it tells the kind of GPU and not how many served. */
function gpuName(record: unknown): string | null {
  const gpus = valuesOf(at(record, 'telemetry_data.endpoints')).flatMap((endpoint) => valuesOf(at(endpoint, 'gpus')));
  const [name = null, ...others] = unique(gpus.map((gpu) => textAt(gpu, 'gpu_name')));
  return others.length === 0 ? name : null;
}

/** The load settings have moved with nearly every release. */
function loadSettings(config: unknown): unknown {
  const phase = listAt(config, 'phases')?.findLast((each) => !/warm/i.test(textAt(each, 'name') ?? ''));
  return phase ?? at(config, 'loadgen', 'perf_analyzer.stimulus') ?? config;
}

/** AIPerf and its forerunner GenAI-Perf. Their "inter token latency" is one mean a request, which is TPOT. */
export const readAiperfJson = jsonReader(
  (record) => isRecord(at(record, 'output_token_throughput')),
  (record) => {
    const ms = (metric: string, statistic: string) =>
      toMs(numberAt(record, `${metric}.${statistic}`), textAt(record, `${metric}.unit`) ?? '');
    const config = at(record, 'input_config');
    const load = loadSettings(config);
    const errors = listAt(record, 'error_summary');
    return {
      tool: errors || at(config, 'loadgen', 'phases') ? 'AIPerf' : 'GenAI-Perf',
      concurrency: numberAt(load, 'concurrency'),
      meanConcurrency: numberAt(record, 'effective_concurrency.avg'),
      requestRate: numberAt(load, 'request_rate', 'rate'),
      completed: numberAt(record, 'request_count.avg'),
      failed:
        numberAt(record, 'error_request_count.avg') ??
        (errors && sum(errors.map((error) => numberAt(error, 'count') ?? 1))),
      inputTokens: numberAt(record, 'input_sequence_length.avg', 'num_input_token.avg'),
      outputTokens: numberAt(record, 'output_sequence_length.avg', 'num_output_token.avg'),
      outputTokPerS: numberAt(record, 'output_token_throughput.avg'),
      ...ttftsOf((statistic) => ms('time_to_first_token', statistic.replace('mean', 'avg'))),
      tpotP50Ms: ms('inter_token_latency', 'p50'),
      meanLatencyMs: ms('request_latency', 'avg'),
      requestsPerS: numberAt(record, 'request_throughput.avg'),
      server: {
        model: textAt(config, 'endpoint.model_names.0', 'model_names.0', 'models.items.0.name', 'models.0', 'model.0'),
        gpu: gpuName(record),
        date: dayOf(at(record, 'start_time')),
      },
      warnings: at(record, 'was_cancelled') === true ? ['The run was cancelled before its end.'] : [],
    };
  },
);
