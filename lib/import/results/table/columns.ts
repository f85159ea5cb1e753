import { unique } from '../../../base/collections';
import type { DecimalMark } from '../../../base/figure';
import { InputError, inputFault, orNull } from '../../../base/input-error';
import { decimalMarkOf, markBesideThousands, parseQuantity, type Quantity, timeUnitIn, toMs } from '../../numbers';
import { quoted, wordsOf } from '../../text';
import { type AskedRoles, askedRole, type Role, roleOfTitle } from './roles';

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
}

const RATE_UNIT = /^((tok(en)?s?|t) ?(\/|per) ?s(ec(ond)?)?|tps)$/;
const COUNT_UNIT = /^((tok(en)?|req(uest)?|gpu)s?|req\/s|rps)$/;
/** As in C=16, ×8 or "32 concurrent". */
const LABELLED_LOAD = /^(?:(?:[cnbx×@]|conc\w*|bs) ?[=:]? ?)?(\d+) ?(?:[x×]|conc\w*|users?|streams?|clients?)?$/i;

const TEXT_ROLES: Role[] = ['ignored', 'engine', 'model', 'gpu', 'precision'];
const COUNT_ROLES: Role[] = ['requested', 'completed', 'failed', 'allInputTokens', 'allOutputTokens'];
/** What tells one sweep of a table from another. People write these once for several rows. */
export const SETUP_ROLES: Role[] = [
  'engine',
  'model',
  'gpu',
  'gpus',
  'precision',
  'tensorParallel',
  'inputTokens',
  'outputTokens',
];

/** Where no unit is given, the quickest time in a column tells it, if the other unit would be absurd. */
function evidentTimeUnit(role: Role, quickest: number): 's' | 'ms' | null {
  if (role === 'durationMs' || (role === 'latencyMs' && quickest < 100)) return 's';
  const surelyMs = role === 'latencyMs' ? 600 : role.startsWith('ttft') ? 15 : 1;
  return quickest >= surelyMs ? 'ms' : null;
}

/** One unit for the whole column: the title's, else the one that its cells show, else the one that their size tells. */
function converterOf(title: string, role: Role, all: Quantity[]): (cell: Quantity) => number | null {
  const units = unique(all.map(({ unit }) => unit).filter(Boolean));
  const isPercent = /%|percent|pct/i.test(title + units.join()) || all.some(({ value }) => value > 1);
  const stated = timeUnitIn(wordsOf(title)) ?? (units.length === 1 ? units[0] : null);
  const timeUnit = stated ?? evidentTimeUnit(role, Math.min(...all.map(({ value }) => value)));
  return ({ value, unit }) => {
    if (role.endsWith('Share')) return isPercent ? value / 100 : value;
    if (role.endsWith('Ms')) {
      if (unit || timeUnit) return toMs(value, unit || (timeUnit ?? ''));
      throw new InputError(`${quoted(title)} could be in s or ms. Add the unit to the header`);
    }
    if (unit === '' || (role.endsWith('TokPerS') ? RATE_UNIT : COUNT_UNIT).test(unit)) return value;
    throw new InputError(`under ${quoted(title)}, ${quoted(`${value} ${unit}`)} has an unexpected unit`);
  };
}

function withFigures(column: Omit<Column, 'read' | 'figures'>, mark: DecimalMark | null): Column {
  const { title, role, cells } = column;
  const quantityAt = (row: number) => {
    const written = cells[row] ?? '';
    // Under a time, the m of 2m is minutes and not millions.
    const cell =
      role === 'concurrency'
        ? written.replace(LABELLED_LOAD, '$1')
        : role.endsWith('Ms')
          ? written.replace(/m$/, 'min')
          : written;
    try {
      return parseQuantity(cell, mark ?? (COUNT_ROLES.includes(role) ? markBesideThousands(cell) : null));
    } catch (error) {
      throw new InputError(`under ${quoted(title)}, ${inputFault(error)}`);
    }
  };
  const rows = TEXT_ROLES.includes(role) ? [] : [...cells.keys()];
  const quantities = rows.flatMap((row) => orNull(() => quantityAt(row)) ?? []);
  const convert = converterOf(title, role, quantities);
  const read = (row: number) => {
    const quantity = quantityAt(row);
    return quantity && convert(quantity);
  };
  return { ...column, read, figures: rows.map((row) => orNull(() => read(row)) ?? Number.NaN) };
}

/** A merged cell is saved once, in its first row. */
function unmerged(cells: string[]): string[] {
  let above = '';
  return cells.map((cell) => {
    above = cell || above;
    return above;
  });
}

/** "Success" may head a count, a percentage or a tick. */
function guessRole({ title, cells }: WrittenColumn): Role {
  const role = roleOfTitle(title);
  if (TEXT_ROLES.includes(role) || role === 'concurrency') return role;
  if (!cells.some((cell) => /\p{Nd}/u.test(cell))) return 'ignored';
  const isShare = (role === 'completed' || role === 'failed') && cells.some((cell) => cell.endsWith('%'));
  return isShare ? `${role}Share` : role;
}

/** Gives each column a role and reads its cells. Of two with one role, the user's choice wins, and then the first. */
export function columnsOf(written: WrittenColumn[], asked: AskedRoles, usualMark: DecimalMark | null): Column[] {
  const guesses = written.map((column) => {
    const said = askedRole(column.title, asked);
    return { ...column, role: said ?? guessRole(column), isAsked: said !== undefined };
  });
  const named = guesses.map((column) => {
    const rivals = guesses.filter(({ role }) => role === column.role);
    // A table may also give the server's own batch size.
    const best =
      rivals.find(({ isAsked }) => isAsked) ?? rivals.find(({ title }) => !/^(max.)?(batch|bs)/i.test(title));
    const role = column.role.endsWith('TokPerS') || column === (best ?? rivals[0]) ? column.role : 'ignored';
    return { ...column, role, cells: SETUP_ROLES.includes(role) ? unmerged(column.cells) : column.cells };
  });
  const mark = decimalMarkOf(named.filter(({ role }) => !TEXT_ROLES.includes(role)).map(({ cells }) => cells));
  return named.map((column) => withFigures(column, mark ?? usualMark));
}

export const columnFor = (columns: readonly Column[], role: Role): Column | undefined =>
  columns.find((column) => column.role === role);
