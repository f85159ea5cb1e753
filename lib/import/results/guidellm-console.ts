import { ratio } from '../numbers';
import { wordsOf } from '../text';
import { cutOffWarnings, GUIDELLM_TOOL, loadOfStrategy } from './guidellm';
import { type Entry, type Reader, type Reading, refuseTooManyRuns, ttftsOf } from './reader';

interface Table {
  header: string[][];
  rows: { line: number; strategy: string; cells: string[] }[];
}

const COLUMNS = { min: 5, max: 100 };
const TITLE = /benchmarks stats|server throughput statistics/i;
const STRATEGY = /\b(?:synchronous|throughput|concurrent|constant|poisson)(?:@[\w.]+)?(?= *\| *\d)/i;
/** Here and below, a column has its name up to 0.3 and its name since. */
const THROUGHPUT = 'out tok per sec mean|output tokens per sec mean';

function tablesOf(lines: string[]): Table[] {
  const tables: Table[] = [];
  let open: Table | null = null;
  for (const [index, text] of lines.entries()) {
    if (!/[a-z\d]/i.test(text) || /[-=]{5}/.test(text)) continue;
    const cells = text.trimEnd().split('|');
    const strategy = STRATEGY.exec(text)?.[0];
    if (cells.length < COLUMNS.min || cells.length > COLUMNS.max) open = null;
    else if (strategy) open?.rows.push({ line: index + 1, strategy, cells });
    else if (open?.rows.length === 0) open.header.push(cells);
    else {
      open = { header: [cells], rows: [] };
      tables.push(open);
    }
  }
  // A narrow terminal wraps the lines, and then no figure stands under its name.
  return tables.filter(
    ({ header, rows }) =>
      header.length <= 3 &&
      rows.length > 0 &&
      [...header, ...rows.map(({ cells }) => cells)].every((cells) => cells.length === header[0]?.length),
  );
}

/** A title over several columns is followed by an empty cell for each further one. */
const namesOf = ({ header }: Table): string[] =>
  (header[0] ?? []).map((_, column) =>
    wordsOf(header.map((cells) => cells.slice(0, column + 1).findLast(Boolean)).join(' ')),
  );

const isNamed = (pattern: string) => (name: string) => new RegExp(`^(${pattern})$`).test(name);

function readRun(strategy: string, names: string[], cells: string[]): Reading {
  // A mean may be followed by its margin of error.
  const number = (pattern: string): number | null => {
    const figure = /^ *\d+(\.\d+)?(?![\d,.])/.exec(cells[names.findIndex(isNamed(pattern))] ?? '');
    return figure && Number(figure[0]);
  };
  const count = (status: string) => number(`requests (made )?${status}( tot)?`);
  const length = (side: string) => {
    const [median, p95] = [number(`(${side}) tok per req mdn`), number(`(${side}) tok per req p95`)];
    // A median stands for the mean only where lengths hardly vary.
    const steadyLength = median && p95 && p95 <= 1.05 * median ? median : null;
    const mean = ratio(number(`(${side}) tokens comp tot`), count('comp'));
    return number(`(${side}) tok per req (comp|mean)`) ?? mean ?? steadyLength;
  };
  const [finishedTokens, failedTokens] = [number('input tokens comp tot'), number('input tokens err tot')];
  return {
    tool: GUIDELLM_TOOL,
    ...loadOfStrategy(strategy),
    completed: count('comp'),
    failed: count('err'),
    failedShare: ratio(failedTokens, (finishedTokens ?? 0) + (failedTokens ?? 0)),
    meanConcurrency: number('request stats concurrency|requests concurrency mean'),
    inputTokens: length('prompt|input'),
    outputTokens: length('output'),
    outputTokPerS: number(THROUGHPUT),
    ...ttftsOf((statistic) => number(`ttft ms ${statistic.replace('p50', '(median|mdn)')}`)),
    tpotP50Ms: number('itl ms (median|mdn)'),
    // Later releases print the throughput of all requests, finished or not.
    warnings: cutOffWarnings(number('requests made inc'), count('comp')),
  };
}

/** GuideLLM prints several tables with a row for each run, and the one with the throughput last. */
export const readGuidellmConsole: Reader = ({ text }) => {
  if (!TITLE.test(text) && !/out tok\/sec/i.test(text)) return [];
  const lines = text.split('\n');
  const entries: Entry[] = [];
  let report: Table[] = [];
  for (const table of tablesOf(lines)) {
    report.push(table);
    if (!namesOf(table).some(isNamed(THROUGHPUT))) continue;
    refuseTooManyRuns(entries.length + table.rows.length);
    const tables = report.filter(({ rows }) => rows.length === table.rows.length);
    const names = tables.flatMap(namesOf);
    for (const [index, { line, strategy }] of table.rows.entries()) {
      const cells = tables.flatMap(({ rows }) => rows[index]?.cells ?? []);
      entries.push({ ...readRun(strategy, names, cells), line });
    }
    report = [];
  }
  const line = lines.findIndex((each) => TITLE.test(each)) + 1;
  if (entries.length > 0 || line === 0) return entries;
  return [{ line, reason: "GuideLLM's table is wrapped or cut short. Use its JSON or CSV report" }];
};
