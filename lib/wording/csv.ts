import Papa from 'papaparse';

/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';
/** What a spreadsheet would run. Some trim a cell first. */
const FORMULA = /^(\s*[=+\-@]|[\t\r])/;

/** A cell that looks like a formula gets a leading apostrophe, and so stays text. */
export function toCsv(header: string[], rows: string[][]): string {
  return `${BYTE_ORDER_MARK}${Papa.unparse([header, ...rows], { escapeFormulae: FORMULA })}\r\n`;
}
