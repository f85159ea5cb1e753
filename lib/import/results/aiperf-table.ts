import type { DecimalMark } from '../../base/figure';
import { InputError } from '../../base/input-error';
import { sum } from '../../base/statistics';
import { findHeader, type Row, refuseExtraCells, rowsOf } from '../delimited';
import { decimalMarkOf, isBlank, parseQuantity, ratio, toMs } from '../numbers';
import { wordsOf } from '../text';
import { entriesAt, type Reader, type Reading, ttftsOf } from './reader';

interface Metric {
  words: string;
  cells: string[];
  header: string[];
}

const MAX_METRICS_PER_RUN = 5000;
const ERRORS = 'error summary';

const isHeader = (cells: string[]): boolean => {
  const words = cells.map(wordsOf);
  return words.some((word) => /^(metric|statistic)$/.test(word)) && words.some((word) => /^(avg|value)$/.test(word));
};

/** One list of metrics a run. A run starts at each header of distributions; GPU telemetry is left out. */
function runsOf(rows: Row[]): { line: number; metrics: Metric[] }[] {
  const runs: { line: number; metrics: Metric[] }[] = [];
  let header: string[] = [];
  // The console's summary of errors comes before the metrics of its run.
  let errors: Metric[] = [];
  for (const { line, cells } of rows) {
    const metrics = runs.at(-1)?.metrics;
    if (metrics && metrics.length > MAX_METRICS_PER_RUN) {
      throw new InputError(`line ${line}: a run has more than the limit of ${MAX_METRICS_PER_RUN} metrics`);
    }
    const last = metrics?.at(-1);
    const name = header.findIndex((word) => /^(metric|statistic)$/.test(word));
    const words = wordsOf(cells[name] ?? '');
    if (isHeader(cells)) {
      header = cells.map(wordsOf);
      const isNewRun = header.includes('avg') && (!metrics || metrics.some(({ words }) => THROUGHPUT.test(words)));
      if (header.some((word) => word.includes('gpu'))) header = [];
      else if (isNewRun) runs.push({ line, metrics: errors });
      errors = [];
    } else if (cells.map(wordsOf).join(' ').includes('code type message count')) {
      header = [ERRORS];
    } else if (header[0] === ERRORS) {
      // Counted from the right, because a message can hold the table's own bars.
      const count = cells.length > 4 ? cells.at(-2)?.trim() : '';
      if (count) errors.push({ words: ERRORS, cells: [count], header: ['value'] });
    } else if (last && words && cells.length > name + 1 && cells.slice(name + 1).every((cell) => !cell.trim())) {
      last.words += ` ${words}`; // A narrow terminal wraps long names.
    } else if (name >= 0 && (cells.length > 1 || cells[0]?.includes('(per sec)'))) {
      // Under the 2024 console table, the two throughputs stand on lines of their own.
      const [, label, value] =
        /^([^:]{1,80}\(per sec\)): *(\S+)/.exec(cells.length === 1 ? (cells[0] ?? '') : '') ?? [];
      metrics?.push(
        label && value ? { words: wordsOf(label), cells: [value], header: ['value'] } : { words, cells, header },
      );
    }
  }
  return runs;
}

/** The server's total, and not the figures for each user that share most of its name. */
const THROUGHPUT = /^output token throughput( (tok(ens)? )?per s(ec)?)?$/;

function readRun(metrics: Metric[], mark: DecimalMark): Reading {
  const find = (name: RegExp) => metrics.find(({ words }) => name.test(words));
  const number = (name: RegExp, statistic = 'avg') => {
    const metric = find(name);
    if (!metric) return null;
    refuseExtraCells(metric.cells, metric.header);
    const column = metric.header.findIndex((word) => word === statistic || (word === 'value' && statistic === 'avg'));
    const cell = metric.cells[column] ?? '';
    // A narrow terminal also cuts figures short.
    return isBlank(cell) || cell.includes('…') ? null : (parseQuantity(cell, mark)?.value ?? null);
  };
  const ms = (name: RegExp, statistic: string) => toMs(number(name, statistic), find(name)?.words ?? '');
  const errors = metrics.filter(({ words }) => words === ERRORS);
  const errorCounts = errors.map(({ cells }) => parseQuantity(cells[0] ?? '', '.')?.value ?? 0);
  return {
    tool: 'AIPerf or GenAI-Perf',
    completed: number(/^request count/),
    failed: number(/^error request count/) ?? (sum(errorCounts) || null),
    failedShare: ratio(number(/^request error rate/), 100),
    meanConcurrency: number(/^effective concurrency/),
    inputTokens: number(/^(input sequence length|num input token)/),
    outputTokens: number(/^(output sequence length|num output token)/),
    outputTokPerS: number(THROUGHPUT),
    ...ttftsOf((statistic) => ms(/^time to first token/, statistic.replace('mean', 'avg'))),
    tpotP50Ms: ms(/^inter token latency/, 'p50'),
    meanLatencyMs: ms(/^request latency/, 'avg'),
    requestsPerS: number(/^request throughput/),
  };
}

/** The CSV export of AIPerf and GenAI-Perf, and the table that they print. */
export const readAiperfTable: Reader = ({ text }) => {
  if (!/(sequence[ _]length|num output token|request[ _]latency)/i.test(text)) return [];
  const isDrawn = /[│┃]/.test(text);
  const delimiter = isDrawn ? '|' : findHeader(text, isHeader)?.delimiter;
  if (!delimiter) return [];
  const table = isDrawn ? text.replace(/[│┃]/g, '|').replaceAll('"', '') : text;
  return runsOf(rowsOf(table, delimiter)).flatMap(({ line, metrics }) => {
    const mark = decimalMarkOf(metrics.map(({ cells }) => cells)) ?? '.';
    return entriesAt(line, () => readRun(metrics, mark));
  });
};
