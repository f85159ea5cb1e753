import { isRecord, unique } from '../../../base/collections';
import { MAX_RUNS_PER_FILE } from '../../limits';
import { isFigure } from '../../numbers';
import { refuseTooManyRuns, type Source } from '../reader';
import { TABLE_TOOL, type Table } from './find-tables';
import { type AskedRoles, guessRole, isTableHeader } from './roles';

/** One run's figures by their names. */
interface Summary {
  line: number;
  cells: Map<string, string>;
}

const MAX_NAMES = 200;
const asPercentile = (label: string): string => label.replace(/^(\d\d)%$/, 'p$1');

/** Drawn tables of a name and a value. A name that comes again starts the next run. */
function drawnSummaries(text: string): Summary[] {
  const summaries: Summary[] = [];
  let gridTitles: string[] = [];
  for (const [index, written] of text.split('\n').entries()) {
    const drawn = written.split('|').slice(1, -1);
    const [name = '', ...values] = drawn.map((cell) => asPercentile(cell.trim()));
    const last = summaries.at(-1)?.cells;
    if (values.length === 1 && /\d/.test(values[0] ?? '')) {
      const cells = last && !last.has(name) ? last : new Map<string, string>();
      if (cells !== last) refuseTooManyRuns(summaries.push({ line: index + 1, cells }));
      cells.set(name, values[0] ?? '');
    } else if (values.length > 1 && !values.some(isFigure)) gridTitles = values;
    else {
      // A grid of percentiles may follow, either way round. Its rates and lengths are those of single requests.
      for (const [i, value] of values.entries()) {
        const title = `${gridTitles[i]} ${name}`;
        if (/^(ttft|tpot)P/.test(guessRole(title).role)) last?.set(title, value);
      }
    }
  }
  return summaries;
}

/** Flat JSON objects. Past the limit on runs, they are more likely a request log. */
function jsonSummaries({ records }: Source): Summary[] {
  if (records.length > MAX_RUNS_PER_FILE) return [];
  return records.flatMap(({ line, value }) => {
    const fields = Object.entries(isRecord(value) ? value : {}).filter(([, field]) => typeof field !== 'object');
    return { line, cells: new Map(fields.map(([name, field]) => [name, String(field)])) };
  });
}

/** Runs that are summed up one by one, as EvalScope prints and saves them, turned into one table. */
export function findSummaries(source: Source, asked: AskedRoles | undefined): Table[] {
  const isRun = ({ cells }: Summary) => isTableHeader([...cells.keys()].slice(0, MAX_NAMES), asked);
  const drawn = /concurren/i.test(source.text) ? drawnSummaries(source.text).filter(isRun) : [];
  // Beside its summaries, a console log holds JSON of runs that were still under way.
  const isJson = drawn.length === 0 && /^\s*[[{]/.test(source.text);
  const runs = isJson ? jsonSummaries(source).filter(isRun) : drawn;
  const [first] = runs;
  if (!first) return [];
  const titles = unique(runs.flatMap(({ cells }) => [...cells.keys()])).slice(0, MAX_NAMES);
  return [
    {
      tool: /benchmarking summary/i.test(source.text) ? 'EvalScope' : TABLE_TOOL,
      line: first.line,
      titles,
      rows: runs.map(({ line, cells }) => ({ line, cells: titles.map((title) => cells.get(title) ?? '') })),
      caption: '',
      usualMark: '.',
    },
  ];
}
