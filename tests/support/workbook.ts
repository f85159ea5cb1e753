import { strToU8, zipSync } from 'fflate';

const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function cellOf(value, place) {
  if (typeof value === 'string') return `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  return `<c r="${place}" s="${value.date ? 1 : 0}"><v>${value.date ?? value}</v></c>`;
}

const rowOf = (cells, i) =>
  `<row r="${i + 1}">${cells.map((cell, j) => cellOf(cell, 'ABCDEFGH'[j] + (i + 1))).join('')}</row>`;

/** The least that makes an .xlsx file. A date is `{ date: days since 1900 }`. */
export function workbookOf(sheets) {
  const each = (write) =>
    Object.keys(sheets)
      .map((name, i) => write(name, i + 1))
      .join('');
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONSHIPS}"><sheets>${each((name, n) => `<sheet name="${name}" sheetId="${n}" r:id="s${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="styles" Type="${RELATIONSHIPS}/styles" Target="styles.xml"/>${each((_, n) => `<Relationship Id="s${n}" Type="${RELATIONSHIPS}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}</Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
  };
  for (const [i, rows] of Object.values(sheets).entries()) {
    parts[`xl/worksheets/sheet${i + 1}.xml`] =
      `<worksheet><sheetData>${rows.map(rowOf).join('')}</sheetData></worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
