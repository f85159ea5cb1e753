import Papa from 'papaparse';
import { minBy } from '../base/collections';
import { InputError } from '../base/input-error';
import { countLineEnds } from '../base/text';
import { isBlank, isFigure } from './numbers';
import { withoutTerminalCodes } from './text';

export interface Row {
  line: number;
  cells: string[];
}

/** Two spaces stand for columns that are lined up with spaces. */
const ALIGNED = '  ';
const DELIMITERS = [',', ';', '\t', '|', ALIGNED];
const HEAD_LENGTH = 500_000;
const HEADER_WITHIN_ROWS = 50;

/** Splits delimited text that arrives in pieces into rows, leaving out blank rows, rules and comments. */
export class RowScanner {
  /** The line on which `pending` starts. */
  line = 1;
  pending = '';

  /** A cell such as `"Hello" in French`, whose quotation marks are part of its text. */
  private readonly opensWithPhrase: RegExp;

  constructor(private readonly delimiter: string) {
    const end = `${delimiter}\\n`;
    this.opensWithPhrase = new RegExp(`(?<=^|[${end}])"[^"${end}]+" *[^" ${end}][^${end}]*`, 'g');
  }

  *push(piece: string, isLast: boolean): Generator<Row> {
    const received = this.pending + piece;
    const cut = isLast ? received.length : received.lastIndexOf('\n') + 1;
    const text = this.tidy(received.slice(0, cut));
    const parser = new Papa.Parser({ delimiter: this.delimiter, newline: '\n' });
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, !isLast);
    const hasQuotes = text.includes('"');
    for (const [index, cells] of data.entries()) {
      const row = { line: this.line++, cells };
      const innerLines = hasQuotes ? countLineEnds(cells.join('')) : 0;
      // A stray quote would otherwise swallow the rows after it.
      if (innerLines > 0 && errors.some((error) => error.row === index)) {
        throw new InputError(`line ${row.line}: a quotation mark is not closed`);
      }
      this.line += innerLines;
      if (cells.some((cell) => /[^\s:=_-]/.test(cell))) yield row;
    }
    this.pending = isLast ? '' : text.slice(meta.cursor) + received.slice(cut);
  }

  private tidy(text: string): string {
    const plain = withoutTerminalCodes(text);
    if (this.delimiter === ALIGNED) return plain.replace(/ +/g, (gap) => gap.slice(0, 2)).replace(/^ +| +$/gm, '');
    if (!plain.includes('"')) return plain;
    const quote = (cell: string) => `"${cell.replaceAll('"', '""')}"`;
    return plain.replace(/([,;\t]) +"/g, '$1"').replace(this.opensWithPhrase, quote);
  }
}

const isValue = (cell: string): boolean => isFigure(cell) || /\d[-/:.]\d/.test(cell);

export const rowsOf = (text: string, delimiter: string): Row[] => [...new RowScanner(delimiter).push(text, true)];

export interface Header extends Row {
  delimiter: string;
  /** The rows that follow it within the start of the text. */
  sample: Row[];
}

function firstRows(text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  try {
    for (const row of new RowScanner(delimiter).push(text.slice(0, HEAD_LENGTH), text.length < HEAD_LENGTH)) {
      if (rows.push(row) >= 1000) break;
    }
  } catch (error) {
    // Quotes pair up under the right delimiter alone. A real fault is reported when the file is read.
    if (!(error instanceof InputError)) throw error;
  }
  return rows;
}

/** The first row that `isHeader` accepts, below any title, under the delimiter that splits it best. */
export function findHeader(text: string, isHeader: (cells: string[], next: string[]) => boolean): Header | undefined {
  const candidates = DELIMITERS.flatMap((delimiter) => {
    const rows = firstRows(text, delimiter);
    const index = rows
      .slice(0, HEADER_WITHIN_ROWS)
      .findIndex(({ cells }, i) => cells.length > 1 && isHeader(cells, rows[i + 1]?.cells ?? []));
    const row = rows[index];
    return row ? [{ ...row, delimiter, sample: rows.slice(index + 1) }] : [];
  });
  return minBy(candidates, ({ cells, line }) => [-cells.length, line]);
}

/** Where no name is known, the header is a row of words above a row with figures. */
export const anyHeader = (text: string): Header | undefined =>
  findHeader(
    text,
    (cells, next) =>
      cells.length === next.length && cells.filter(Boolean).length > 1 && !cells.some(isValue) && next.some(isValue),
  );

/** Joins a second row of words, such as units or statistics, to the header above it. */
export function withSecondRow(header: Header): Header {
  const [second, ...sample] = header.sample;
  if (!second || second.cells.some(isValue)) return header;
  const cells = header.cells.map((cell, i) => {
    const below = second.cells[i] ?? '';
    // A merged cell is saved once, in its first column.
    const above = cell.trim() || (below ? header.cells.slice(0, i).findLast((left) => left.trim()) : '');
    return isBlank(below) || below === cell ? cell : `${above ?? ''} ${below}`;
  });
  return { ...header, cells, line: second.line, sample };
}

/** A spreadsheet's closing row, a comment or the header over again. */
export function isAside(cells: string[], header: string[]): boolean {
  const first = cells.find((cell) => cell !== '') ?? '';
  if (/^\s*(#(\s|$)|```|((grand )?totals?|sum|average|mean)\W*$)/i.test(first)) return true;
  // "Total, March" closes a table, but a full row that starts with "Total Energies" is data.
  if (/^\s*(grand )?total\b/i.test(first)) return cells.filter((cell) => cell.trim()).length < header.length;
  return cells.every((cell, i) => cell === header[i]);
}

/** An unquoted 1,234 in a comma-separated file shifts every cell after it. */
export function refuseExtraCells(cells: string[], header: string[]): void {
  if (cells.length > header.length && cells.slice(header.length).some((cell) => cell.trim())) {
    throw new InputError(`it has ${cells.length} cells and the header has ${header.length}. Quote numbers with commas`);
  }
}
