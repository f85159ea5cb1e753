import type { DecimalMark } from '../../../base/figure';
import { findHeader, type Header, isAside, type Row, rowsOf, withSecondRow } from '../../delimited';
import { refuseTooManyRuns } from '../reader';
import { type AskedRoles, isTableHeader } from './roles';

/** Runs with a row each, however the file laid them out. */
export interface Table {
  tool: string;
  line: number;
  titles: string[];
  rows: Row[];
  /** The lines just above it, which may give the lengths. */
  caption: string;
  /** The decimal mark, unless its figures show another. */
  usualMark: DecimalMark | null;
}

export const TABLE_TOOL = 'Table';
const CAPTION_LINES = 3;

/** A sheet may hold several tables, one below another. */
export function findTables(text: string, asked: AskedRoles | undefined, knownFirst?: Header): Table[] {
  const isHeader = (cells: string[]) => isTableHeader(cells, asked);
  const first = knownFirst ?? findHeader(text, isHeader);
  if (!first) return [];
  const { delimiter } = first;
  const rows = rowsOf(text, delimiter).filter(({ line }) => line >= first.line);
  refuseTooManyRuns(rows.length - 1);
  const headers: Header[] = [];
  for (const row of rows) {
    if (row.line === first.line || isHeader(row.cells)) headers.push({ ...row, delimiter, sample: [] });
    else headers.at(-1)?.sample.push(row);
  }
  const lines = text.split('\n', headers.at(-1)?.line);
  return headers.map((header) => {
    const joined = withSecondRow(header);
    return {
      tool: TABLE_TOOL,
      line: header.line,
      titles: (isHeader(joined.cells) ? joined : header).cells,
      rows: joined.sample.filter(({ cells }) => !isAside(cells, header.cells)),
      caption: lines.slice(Math.max(0, header.line - 1 - CAPTION_LINES), header.line - 1).join('\n'),
      usualMark: delimiter === ',' ? '.' : null,
    };
  });
}
