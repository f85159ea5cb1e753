import { findHeader, isAside, refuseExtraCells, rowsOf } from '../delimited';
import { at, listAt, numberAt, textAt } from '../json';
import { decimalMarkOf, parseQuantity } from '../numbers';
import { wordsOf } from '../text';
import { dayOf, entriesAt, jsonReader, type Reader, type Reading } from './reader';

export const GUIDELLM_TOOL = 'GuideLLM';

export function cutOffWarnings(incomplete: number | null, completed: number | null): string[] {
  return incomplete && completed && incomplete > 0.1 * completed
    ? [`The time limit cut off ${incomplete} requests. Their tokens are not counted, so the throughput is low.`]
    : [];
}

/** A time limit cuts requests off, yet the server made their tokens. `meanOf` reads the figures of all requests. */
function withCutOff(
  reading: Reading,
  incomplete: number | null,
  meanOf: (metric: 'output_tokens_per_second' | 'request_concurrency') => number | null,
): Reading {
  const { meanConcurrency, completed = null } = reading;
  const servedTokPerS = incomplete ? meanOf('output_tokens_per_second') : null;
  if (!servedTokPerS) {
    return { ...reading, warnings: cutOffWarnings(incomplete, completed) };
  }
  return {
    ...reading,
    servedTokPerS,
    meanConcurrency: meanOf('request_concurrency') ?? meanConcurrency,
    warnings: [
      'The time limit cut off some requests, so the curve uses the throughput of all requests, finished or not.',
    ],
  };
}

/** From a name such as `concurrent@8` or `constant@2.5`. */
export function loadOfStrategy(strategy: string): Pick<Reading, 'concurrency' | 'requestRate'> {
  const [name = '', load] = strategy.trim().toLowerCase().split('@');
  if (name === 'synchronous') return { concurrency: 1 };
  if (name === 'concurrent') return { concurrency: Number(load) };
  return name === 'throughput' ? {} : { requestRate: Number(load) };
}

/** GuideLLM's inter-token latency is TPOT as others define it; its own "time per output token" is not. */
function readBenchmark(benchmark: unknown, report: unknown): Reading {
  const metric = (name: string, statistic: string) => numberAt(benchmark, `metrics.${name}.successful.${statistic}`);
  const strategy = at(benchmark, 'config.strategy', 'args.strategy', 'scheduler.strategy');
  const totals = at(benchmark, 'metrics.request_totals', 'request_totals');
  const reading = {
    tool: GUIDELLM_TOOL,
    completed: numberAt(totals, 'successful'),
    failed: numberAt(totals, 'errored'),
    concurrency: textAt(strategy, 'type_')?.toLowerCase() === 'synchronous' ? 1 : numberAt(strategy, 'streams'),
    meanConcurrency: metric('request_concurrency', 'mean'),
    requestRate: numberAt(strategy, 'rate'),
    inputTokens: metric('prompt_token_count', 'mean'),
    outputTokens: metric('output_token_count', 'mean'),
    outputTokPerS: metric('output_tokens_per_second', 'mean'),
    ttftMeanMs: metric('time_to_first_token_ms', 'mean'),
    ttftP50Ms: metric('time_to_first_token_ms', 'median'),
    ttftP95Ms: metric('time_to_first_token_ms', 'percentiles.p95'),
    ttftP99Ms: metric('time_to_first_token_ms', 'percentiles.p99'),
    tpotP50Ms: metric('inter_token_latency_ms', 'median'),
    server: {
      model: textAt(benchmark, 'config.backend.model', 'worker.backend_model') ?? textAt(report, 'args.model'),
      date: dayOf(numberAt(benchmark, 'start_time')),
    },
  };
  return withCutOff(reading, numberAt(totals, 'incomplete'), (name) =>
    numberAt(benchmark, `metrics.${name}.total.mean`),
  );
}

export const readGuidellmJson = jsonReader(
  (report) => at(report, 'benchmarks.0.metrics.time_to_first_token_ms') !== undefined,
  (report) => (listAt(report, 'benchmarks') ?? []).map((benchmark) => readBenchmark(benchmark, report)),
);

/** Places in the CSV's list of min, p0.1, p1, p5, p10, p25, p75, p90, p95, p99 and max. */
const PERCENTILE_PLACES = { p95: 8, p99: 9 };

/** Each pattern has the column's name up to 0.3 and its three-row name since. */
function readRow(names: string[], cells: string[]): Reading {
  refuseExtraCells(cells, names);
  const mark = decimalMarkOf([cells]) ?? '.';
  const cell = (pattern: string) => cells[names.findIndex((name) => new RegExp(`^(${pattern})$`).test(name))] ?? '';
  const number = (pattern: string) => parseQuantity(cell(pattern), mark)?.value ?? null;
  const ttft = '(successful time to first token|time to first token successful) ms';
  const percentiles = cell(`${ttft} (percentiles|min .*)`).replace(/[[\]]/g, '').split(',');
  const percentile = (place: number) => (percentiles.length === 11 ? Number(percentiles[place]) : null);
  const means = (status: string) => ({
    output_tokens_per_second: number(`(token throughput )?${status} output tokens per sec(ond)? mean`),
    request_concurrency: number(`(${status} request|server throughput ${status}) concurrency mean`),
  });
  const reading = {
    tool: GUIDELLM_TOOL,
    completed: number('successful requests|request counts successful'),
    failed: number('errored requests|request counts errored'),
    ...loadOfStrategy(cell('name|benchmark strategy')),
    meanConcurrency: means('successful').request_concurrency,
    inputTokens: number('(successful prompt token count|token metrics successful input tokens) mean'),
    outputTokens: number('(successful output token count|token metrics successful output tokens) mean'),
    outputTokPerS: means('successful').output_tokens_per_second,
    ttftMeanMs: number(`${ttft} mean`),
    ttftP50Ms: number(`${ttft} median`),
    ttftP95Ms: percentile(PERCENTILE_PLACES.p95),
    ttftP99Ms: percentile(PERCENTILE_PLACES.p99),
    tpotP50Ms: number('(successful inter token latency|inter token latency successful) ms median'),
    server: {
      model: /"(?:backend_)?model": ?"([^"]{1,200})"/.exec(cell('worker|run info backend'))?.[1],
      date: dayOf(cell('(timings )?start time')),
    },
  };
  return withCutOff(reading, number('incomplete requests|request counts incomplete'), (name) => means('total')[name]);
}

export const readGuidellmCsv: Reader = ({ text }) => {
  const header = findHeader(text, (cells) =>
    cells.some((cell) => /^(run info|successful output tokens per second mean)$/.test(wordsOf(cell))),
  );
  if (!header) return [];
  const rows = rowsOf(text, header.delimiter).filter(({ line }) => line >= header.line);
  const headerRows = rows.splice(0, header.cells.map(wordsOf).includes('run info') ? 3 : 1);
  const names = header.cells.map((_, column) => wordsOf(headerRows.map(({ cells }) => cells[column]).join(' ')));
  return rows.flatMap(({ line, cells }) => {
    if (isAside(cells, header.cells)) return [];
    // Some releases write the header for the first run alone, and other runs can have other columns.
    if (cells.length < names.length)
      return [{ line, reason: 'its columns differ from the header. Use the JSON report' }];
    return entriesAt(line, () => readRow(names, cells));
  });
};
