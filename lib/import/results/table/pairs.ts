import { isBlank, isFigure } from '../../numbers';
import { wordsOf } from '../../text';
import type { WrittenColumn } from './columns';
import { guessRole } from './roles';

const SHAPE = /^(isl|input|in)( per| x)? (osl|output|out)( (tokens|len|length))?$/;
const BETWEEN_FIGURES = /(?<=[\dk]|\d ?m?s) ?(?:[/:x×]|of|out of) ?(?=\d)/i;

/** "TTFT p50/p99 (ms)" names two columns, and "Errors" over 2/900 implies a second. Null if the title does neither. */
function titlesOf(title: string, count: number): string[] | null {
  if (SHAPE.test(wordsOf(title))) return ['Input length', 'Output length'];
  const alternatives = /\w+( ?\/ ?\w+)+/.exec(title.slice(0, 200))?.[0] ?? title;
  const titles = alternatives.split(/ ?\/ ?/).map((word) => title.replace(alternatives, () => word));
  const [first = 'ignored', second = 'ignored'] = titles.map((each) => guessRole(each).role);
  if (count === 2 && second === 'ignored') {
    if (first === 'requested') return ['Completed', title];
    if (/^(failed|completed)/.test(first)) return [first.startsWith('failed') ? 'Failed' : 'Completed', 'Sent'];
  }
  return titles.length === count && !first.endsWith('TokPerS') ? titles : null;
}

/** A column whose cells hold several figures each, as a column for each. */
export function splitPairs(column: WrittenColumn): WrittenColumn[] {
  const parts = column.cells.map((cell) => cell.split(BETWEEN_FIGURES, 5));
  const count = Math.max(...parts.map((each) => (each.every(isFigure) ? each.length : 1)));
  const titles = count > 1 ? titlesOf(column.title, count) : null;
  if (!titles) return [column];
  // In "120/340 ms", the unit is written once for both.
  const withUnit = (part: string, last: string) =>
    isBlank(part) || /s$/.test(part) ? part : part + (/ ?m?s$/.exec(last)?.[0] ?? '');
  return titles.map((title, i) => ({ title, cells: parts.map((each) => withUnit(each[i] ?? '', each.at(-1) ?? '')) }));
}
