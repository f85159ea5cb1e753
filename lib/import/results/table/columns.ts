import { minBy, unique } from '../../../base/collections';
import type { DecimalMark } from '../../../base/figure';
import { InputError, inputFault, orNull } from '../../../base/input-error';
import { decimalMarkOf, markBesideThousands, parseQuantity, type Quantity, timeUnitIn, toMs } from '../../numbers';
import { quoted, wordsOf } from '../../text';
import { type AskedRoles, guessRole, type Role, TOKEN_RATES } from './roles';

/** A title and its cells, one for each row. */
export interface WrittenColumn {
  title: string;
  cells: string[];
}

export interface Column extends WrittenColumn {
  role: Role;
  isAsked: boolean;
  /** Times in milliseconds and shares as fractions. Throws if the cell is not a figure of its kind. */
  read(row: number): number | null;
  /** What `read` gives, for arithmetic: NaN where a cell is blank or faulty. */
  figures: number[];
  /** What had to be assumed of its unit. */
  doubt?: string;
}

const RATE_UNIT = /^((tok(en)?s?|t) ?(\/|per) ?s(ec(ond)?)?|tps)$/;
const COUNT_UNIT = /^((tok(en)?|req(uest)?|user|stream|client|gpu)s?|x|req\/s|rps)$/;

/** Where no unit is given, the quickest time in a column tells it, if the other unit would be absurd. */
function evidentTimeUnit(role: Role, quickest: number): 's' | 'ms' | null {
  if (role === 'durationMs' || (role === 'latencyMs' && quickest < 100)) return 's';
  const surelyMs = role === 'latencyMs' ? 600 : role.startsWith('ttft') ? 15 : 1;
  return quickest >= surelyMs ? 'ms' : null;
}

/** One unit for the whole column: the title's, else the one that its cells show, else the one that their size tells. */
function unitOf(
  title: string,
  role: Role,
  all: Quantity[],
): { convert(cell: Quantity): number | null; doubt?: string } {
  const units = unique(all.map(({ unit }) => unit).filter(Boolean));
  if (role.endsWith('Share')) {
    const isPercent = /%|percent|pct/i.test(title + units.join()) || all.some(({ value }) => value > 1);
    const isOpen = !isPercent && role === 'failedShare' && all.some(({ value }) => value > 0);
    return {
      convert: ({ value }) => (isPercent ? value / 100 : value),
      ...(isOpen && {
        doubt: `${quoted(title)} was read as a fraction of 1. If it is in percent, add % to the header.`,
      }),
    };
  }
  if (role.endsWith('Ms')) {
    const stated = timeUnitIn(wordsOf(title)) ?? (units.length === 1 ? units[0] : null);
    const unit = stated ?? evidentTimeUnit(role, Math.min(...all.map(({ value }) => value)));
    return {
      convert(cell) {
        if (!cell.unit && !unit)
          throw new InputError(`${quoted(title)} could be in s or ms. Add the unit to the header`);
        return toMs(cell.value, cell.unit || (unit ?? ''));
      },
      ...(!stated &&
        all.some((cell) => !cell.unit) && { doubt: `${quoted(title)} has no unit and was read as milliseconds.` }),
    };
  }
  return {
    convert({ value, unit }) {
      if (unit === '' || (TOKEN_RATES.includes(role) ? RATE_UNIT : COUNT_UNIT).test(unit)) return value;
      throw new InputError(`under ${quoted(title)}, ${quoted(`${value} ${unit}`)} has an unexpected unit`);
    },
  };
}

/** A load is often written with its name, as in C=16 or "32 concurrent", or as a multiple, as in ×8. */
function withoutLoadLabel(cell: string): string {
  const [, before, load, after] = /^([a-z×@ ]{0,20}?) ?[=:-]? ?(\d+) ?([a-z× ]{0,20})$/i.exec(cell) ?? [];
  const label = before || after;
  return label && load && (/^[x×@nb]$/i.test(label) || guessRole(label).role === 'concurrency') ? load : cell;
}

const COUNT_ROLES: readonly Role[] = ['requested', 'completed', 'failed', 'allInputTokens', 'allOutputTokens'];

function withFigures(column: Omit<Column, 'read' | 'figures'>, mark: DecimalMark | null): Column {
  const { title, role } = column;
  const cells = role === 'concurrency' ? column.cells.map(withoutLoadLabel) : column.cells;
  const quantityAt = (row: number) => {
    try {
      const cell = cells[row] ?? '';
      return parseQuantity(cell, mark ?? (COUNT_ROLES.includes(role) ? markBesideThousands(cell) : null));
    } catch (error) {
      throw new InputError(`under ${quoted(title)}, ${inputFault(error)}`);
    }
  };
  const rows = TEXT_ROLES.includes(role) ? [] : [...cells.keys()];
  const { convert, doubt } = unitOf(
    title,
    role,
    rows.flatMap((row) => orNull(() => quantityAt(row)) ?? []),
  );
  const read = (row: number) => {
    const quantity = quantityAt(row);
    return quantity && convert(quantity);
  };
  return { ...column, read, doubt, figures: rows.map((row) => orNull(() => read(row)) ?? Number.NaN) };
}

const TEXT_ROLES: readonly Role[] = ['ignored', 'engine', 'model', 'gpu', 'precision'];

/** What tells one sweep of a table from another. People write these once for several rows. */
export const SETUP_ROLES: readonly Role[] = [
  'engine',
  'model',
  'gpu',
  'gpus',
  'precision',
  'tensorParallel',
  'inputTokens',
  'outputTokens',
];

/** A merged cell is saved once, in its first row. */
function unmerged(cells: string[]): string[] {
  let above = '';
  return cells.map((cell) => {
    above = cell || above;
    return above;
  });
}

/** "Success" may head a count, a percentage or a tick. */
function guessWithCells({ title, cells }: WrittenColumn, asked: AskedRoles): ReturnType<typeof guessRole> {
  const guess = guessRole(title, asked);
  if (guess.isAsked || TEXT_ROLES.includes(guess.role) || guess.role === 'concurrency') return guess;
  if (!cells.some((cell) => /\p{Nd}/u.test(cell))) return { ...guess, role: 'ignored' };
  const isShare = (guess.role === 'completed' || guess.role === 'failed') && cells.some((cell) => cell.endsWith('%'));
  return isShare ? { ...guess, role: guess.role === 'failed' ? 'failedShare' : 'completedShare' } : guess;
}

/** Gives each column a role by its title, and reads its cells. */
export function columnsOf(written: WrittenColumn[], asked: AskedRoles, usualMark: DecimalMark | null): Column[] {
  const guesses = written.map((column) => ({ ...column, ...guessWithCells(column, asked) }));
  const named = guesses.map(({ rank: _rank, ...column }, i) => {
    const rivals = guesses.filter(({ role }) => role === column.role);
    const isKept = TOKEN_RATES.includes(column.role) || minBy(rivals, ({ rank }) => [rank]) === guesses[i];
    const role = isKept ? column.role : 'ignored';
    return { ...column, role, cells: SETUP_ROLES.includes(role) ? unmerged(column.cells) : column.cells };
  });
  const mark = decimalMarkOf(named.filter(({ role }) => !TEXT_ROLES.includes(role)).map(({ cells }) => cells));
  return named.map((column) => withFigures(column, mark ?? usualMark));
}

export const columnFor = (columns: readonly Column[], role: Role): Column | undefined =>
  columns.find((column) => column.role === role);
