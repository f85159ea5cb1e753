import { InputError, inputFault } from '../base/input-error';
import { decodeText } from '../base/text';
import { MAX_RESULT_BYTES } from './limits';
import type { FileRun } from './results/group-runs';
import { ColumnError, readResults } from './results/read-results';
import type { Skipped } from './results/reader';
import type { ColumnReading } from './results/table/read-table';
import type { AskedRoles } from './results/table/roles';
import { UnknownFormatError } from './text';
import { type LogLayout, type LogMapping, MappingError } from './traffic/columns';
import { readTraffic, refuseHugeLog, type TrafficFile } from './traffic/read-traffic';
import { isWorkbook, sheetsOf } from './workbook';

/** What became of a file whose kind nobody named. */
export type Outcome =
  | TrafficFile
  | { kind: 'results'; runs: FileRun[]; skipped: Skipped[]; columns: ColumnReading[] }
  | { kind: 'unclear'; reason: string; columns: ColumnReading[] }
  | { kind: 'unmapped'; reason: string; needs: keyof LogMapping | null; layout: LogLayout }
  | { kind: 'workbook'; sheets: File[] }
  | { kind: 'refused'; reason: string };

/** What the user has said of a file's columns, which also says what kind of file it is. */
export type Answers = { log: LogMapping; table?: never } | { table: AskedRoles; log?: never };

const HEAD_BYTES = 1e6;
const NEITHER =
  'it holds no benchmark results, request log, usage export or /metrics text in a format that Tokenbill reads';

/** By hand, because Safari's streams cannot be iterated. */
async function* bytesOf(blob: Blob, onProgress?: (share: number) => void): AsyncGenerator<Uint8Array> {
  const reader = blob.stream().getReader();
  let bytesRead = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    bytesRead += next.value.length;
    onProgress?.(bytesRead / blob.size);
    yield next.value;
  }
}

async function resultsIn(blob: Blob, file: string, asked?: AskedRoles): Promise<Outcome | null> {
  try {
    const { runs, ...rest } = readResults(decodeText(new Uint8Array(await blob.arrayBuffer())), asked);
    return { kind: 'results', runs: runs.map((run) => ({ ...run, file })), ...rest };
  } catch (error) {
    if (error instanceof ColumnError) return { kind: 'unclear', reason: error.message, columns: error.columns };
    if (error instanceof UnknownFormatError) return null;
    throw error;
  }
}

/** Results are read whole and logs are streamed, so a large file is judged by its start. */
async function startsAsLog(file: File): Promise<boolean> {
  const head = file.slice(0, HEAD_BYTES);
  try {
    if (await resultsIn(head, file.name)) return false;
    await readTraffic(bytesOf(head));
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // A long console log can pass for a table of unknown columns, with its results still to come.
    return error instanceof MappingError && !['input', 'output', 'time'].includes(error.needs ?? '');
  }
}

/** Results or traffic, told apart by content. A workbook gives its sheets, each to be read in turn. */
export async function readAny(
  file: File,
  answers: Answers | null,
  onProgress?: (share: number) => void,
): Promise<Outcome> {
  const isTooLarge = file.size > MAX_RESULT_BYTES;
  try {
    refuseHugeLog(file.size);
    if (isWorkbook(file.name)) return { kind: 'workbook', sheets: await sheetsOf(file, file.name) };
    const isLog = answers?.log || isTooLarge || (!answers && file.size > HEAD_BYTES && (await startsAsLog(file)));
    const results = isLog ? null : await resultsIn(file, file.name, answers?.table);
    return results ?? (await readTraffic(bytesOf(file, onProgress), answers?.log));
  } catch (error) {
    if (error instanceof MappingError) {
      return { kind: 'unmapped', reason: error.message, needs: error.needs, layout: error.layout };
    }
    const reason = error instanceof UnknownFormatError ? NEITHER : inputFault(error);
    const limit = `. Only a request log may be over ${MAX_RESULT_BYTES / 1e6} MB`;
    return { kind: 'refused', reason: isTooLarge ? reason + limit : reason };
  }
}
