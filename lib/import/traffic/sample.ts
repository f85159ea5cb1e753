import type { LogRows } from './log-rows';

export const asText = (cell: unknown): string =>
  typeof cell === 'string' || typeof cell === 'number' ? String(cell) : '';

/** One column's filled cells in the first rows of a log. */
export const cellsOf = <Data>(log: LogRows<Data>, read: (data: Data) => unknown): string[] =>
  log.sample.map((data) => asText(read(data)).trim()).filter(Boolean);

/** Whether a sign shows in enough rows to speak for the file. One odd row does not, unless it is most of them. */
export function isCommon(signs: readonly boolean[]): boolean {
  const count = signs.filter(Boolean).length;
  return count > signs.length / 2 || (count > 1 && count > signs.length / 10);
}
