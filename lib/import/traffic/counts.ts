import type { DecimalMark } from '../../base/figure';
import { InputError } from '../../base/input-error';
import { LIMITS } from '../../scenario/limits';
import { decimalMarkOf, markBesideThousands, parseQuantity } from '../numbers';
import { quoted } from '../text';
import type { LogRows } from './log-rows';
import { asText, cellsOf } from './sample';

/** Null where the row has no such count. */
export type CountReader<Data> = (data: Data) => number | null;

function parseTokens(cell: unknown, mark: DecimalMark | null): number | null {
  let count = cell;
  if (typeof cell === 'string' && /^\d{1,8}$/.test(cell)) count = Number(cell);
  else if (typeof cell === 'string') {
    // Tokens are whole, so unless the log has decimals, the mark in 1.234 or 1,234 groups thousands.
    const quantity = parseQuantity(cell, mark ?? markBesideThousands(cell));
    if (!quantity) return null;
    if (/^(tok(en)?s?|t|ops|c)?(\/[a-z]+)?$|^tp[sm]$/.test(quantity.unit)) count = quantity.value;
  }
  if (typeof count === 'number' && count >= 0 && count <= LIMITS.outputTokensPerMonth.max) return count;
  throw new InputError(`${quoted(asText(cell) || JSON.stringify(cell))} is not a number of tokens`);
}

/** The tokens in the first of these columns that a row fills. Only rates have fractions. */
export function countReader<Data>(log: LogRows<Data>, columns: readonly string[], areRates = false): CountReader<Data> {
  const readers = columns.map(log.cellReader);
  const cells = readers.flatMap((read) => cellsOf(log, read));
  const hasPoints = areRates ? !cells.join('').includes(',') : cells.every((cell) => cell.endsWith('.000'));
  const mark = log.hasDecimalPoints && hasPoints ? '.' : decimalMarkOf([cells]);
  return (data) => {
    for (const read of readers) {
      const cell = read(data);
      if (cell !== undefined && cell !== null && cell !== '') return parseTokens(cell, mark);
    }
    return null;
  };
}
