import Papa from 'papaparse';
import { InputError } from '../base/input-error';
import { MAX_WORKBOOK_BYTES } from './limits';

export const isWorkbook = (name: string): boolean => /\.xls[xm]$/i.test(name);

/** So that a cell cannot be read in two ways. A time of day alone has a date in 1899. */
function asText(cell: unknown): string {
  if (typeof cell === 'number') return String(cell).replace(/\.\d{3}$/, '$&0');
  if (!(cell instanceof Date)) return String(cell ?? '');
  // Days are stored as fractions, which puts 10:00:00 at 09:59:59.999.
  const written = new Date(Math.round(cell.getTime() / 10) * 10).toJSON() ?? '';
  return written.startsWith('1899') ? written.slice(11, 23) : written.replace('T00:00:00.000Z', '');
}

/** Each filled sheet of a workbook, as a CSV file of its own. */
export async function sheetsOf(workbook: Blob, name: string): Promise<File[]> {
  const tooLarge = new InputError(`it unpacks to over the limit of ${MAX_WORKBOOK_BYTES / 1e6} MB. Save it as CSV`);
  if (workbook.size > MAX_WORKBOOK_BYTES) throw tooLarge;
  const [{ default: readWorkbook }, { unzipSync }] = await Promise.all([
    import('read-excel-file/universal'),
    import('fflate'),
  ]);
  const bytes = await workbook.arrayBuffer();
  try {
    let unpackedBytes = 0;
    unzipSync(new Uint8Array(bytes), {
      filter({ originalSize }) {
        unpackedBytes += originalSize;
        return false;
      },
    });
    if (unpackedBytes > MAX_WORKBOOK_BYTES) throw tooLarge;
    const sheets = (await readWorkbook(bytes)).filter(({ data }) => data.length > 0);
    if (sheets.length === 0) throw new InputError('it is empty');
    return sheets.map(({ sheet, data }) => {
      const text = Papa.unparse(data.map((row) => row.map(asText)));
      return new File([text], sheets.length > 1 ? `${name}, sheet ${sheet}` : `${name}, as CSV`);
    });
  } catch (error) {
    throw error instanceof InputError ? error : new InputError('it is not a workbook, or is damaged or encrypted');
  }
}
