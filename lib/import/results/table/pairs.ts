import { isFigure } from '../../numbers';
import type { WrittenColumn } from './columns';
import { roleOfTitle } from './roles';

/** "ISL/OSL" and "TTFT p50/p99" name a column for each figure in a cell, and "Errors" over 2/900 implies a second. */
export function splitPairs(column: WrittenColumn): WrittenColumn[] {
  const { title, cells } = column;
  const parts = cells.map((cell) => cell.split(/ ?(?:\/|of) ?(?=\d)/, 5));
  const count = Math.max(...parts.map((each) => (each.every(isFigure) ? each.length : 1)));
  const alternatives = /\w+( ?\/ ?\w+)+/.exec(title.slice(0, 200))?.[0] ?? title;
  const named = alternatives.split(/ ?\/ ?/).map((word) => title.replace(alternatives, () => word));
  const [first = '', second = 'ignored'] = named.map(roleOfTitle);
  const isOfSent = second === 'ignored' && /^(failed|completed|requested)/.test(first);
  const titles = isOfSent ? [first.startsWith('failed') ? 'Failed' : 'Completed', 'Sent'] : named;
  if (count === 1 || titles.length !== count || first.endsWith('TokPerS')) return [column];
  // In "120/340 ms", the unit is written once for both.
  const withUnit = (part = '', last = '') => (/\d$/.test(part) ? part + (/ ?m?s$/.exec(last)?.[0] ?? '') : part);
  return titles.map((each, i) => ({ title: each, cells: parts.map((cell) => withUnit(cell[i], cell.at(-1))) }));
}
