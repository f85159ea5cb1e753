import type { LogRows } from './log-rows';

export const asText = (cell: unknown): string =>
  typeof cell === 'string' || typeof cell === 'number' ? String(cell) : '';

/** One column's filled cells in the first rows of a log. */
export const cellsOf = <Data>(log: LogRows<Data>, read: (data: Data) => unknown): string[] =>
  log.sample.map((data) => asText(read(data)).trim()).filter(Boolean);
