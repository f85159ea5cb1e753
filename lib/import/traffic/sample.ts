import { InputError } from '../../base/input-error';
import type { LogRows } from './log-rows';

export const asText = (cell: unknown): string =>
  typeof cell === 'string' || typeof cell === 'number' ? String(cell) : '';

/** One column's filled cells in the first rows of a log. */
export const cellsOf = <Data>(log: LogRows<Data>, read: (data: Data) => unknown): string[] =>
  log.sample.map((data) => asText(read(data)).trim()).filter(Boolean);

/** For looks at the sample. A faulty cell is reported when its row is read. */
export function orNull<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
