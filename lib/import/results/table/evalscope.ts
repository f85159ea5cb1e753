import { isRecord, unique } from '../../../base/collections';
import type { Header } from '../../delimited';
import { MAX_RUNS_PER_FILE } from '../../limits';
import { isFigure } from '../../numbers';
import { refuseTooManyRuns, type Source } from '../reader';
import { isTableHeader, roleOfTitle } from './roles';

/** One run's figures by their names, which change from release to release. */
interface Summary {
  line: number;
  cells: Map<string, string>;
}

const MAX_NAMES = 200;

/** Drawn tables of a name and a value. A name that comes again starts the next run. */
function drawnSummaries(text: string): Summary[] {
  const summaries: Summary[] = [];
  let gridTitles: string[] = [];
  for (const [index, written] of text.split('\n').entries()) {
    const drawn = written.split('|').slice(1, -1);
    const [name = '', ...values] = drawn.map((cell) => cell.trim().replace(/^(\d\d)%$/, 'p$1'));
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
        if (/^(ttft|tpot)P/.test(roleOfTitle(title))) last?.set(title, value);
      }
    }
  }
  return summaries;
}

/** EvalScope's printed or saved summaries, as one table. Past the limit on runs, flat JSON is a request log. */
export function findSummaries({ text, records }: Source): Header | null {
  const isRun = ({ cells }: Summary) => isTableHeader([...cells.keys()].slice(0, MAX_NAMES));
  const drawn = /concurren/i.test(text) ? drawnSummaries(text).filter(isRun) : [];
  // Beside its summaries, a console log holds JSON of runs that were still under way.
  const isJson = drawn.length === 0 && /^\s*[[{]/.test(text) && records.length <= MAX_RUNS_PER_FILE;
  const saved = (isJson ? records : []).map(({ line, value }) => {
    const fields = Object.entries(isRecord(value) ? value : {}).filter(([, field]) => typeof field !== 'object');
    return { line, cells: new Map(fields.map(([name, field]) => [name, String(field)])) };
  });
  const runs = [...drawn, ...saved.filter(isRun)];
  const titles = unique(runs.flatMap(({ cells }) => [...cells.keys()])).slice(0, MAX_NAMES);
  const rows = runs.map(({ line, cells }) => ({ line, cells: titles.map((title) => cells.get(title) ?? '') }));
  return rows[0] ? { line: rows[0].line, cells: titles, sample: rows, delimiter: ',' } : null;
}
