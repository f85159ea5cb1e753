import { formatCompact } from '../../base/format';
import { InputError } from '../../base/input-error';
import { countLineEnds } from '../../base/text';
import { MAX_LINE_LENGTH, MAX_LOG_BYTES, MAX_METRICS_LENGTH } from '../limits';
import { refuseBinary, withoutTerminalCodes } from '../text';
import { textPieces } from '../text-pieces';
import type { LogLayout, LogMapping } from './columns';
import { delimitedRows, jsonRows, knownHeader, type LogRows } from './log-rows';
import { isMetricsText, readScrape, type Scrape } from './prometheus';
import { rowReader } from './row-reader';
import { Tally, type Usage } from './tally';

export type TrafficFile = { kind: 'log'; usage: Usage; layout: LogLayout } | { kind: 'metrics'; scrape: Scrape };

/** Enough of a log to tell its layout from: so many lines and characters, up to a limit. */
const HEAD = { lines: 100, leastLength: 2 ** 16, length: MAX_LINE_LENGTH };

export function refuseHugeLog(sizeBytes: number): void {
  if (sizeBytes > MAX_LOG_BYTES) throw new InputError(`it is over the limit of ${MAX_LOG_BYTES / 1e9} GB`);
}

const lineTooLong = (line: number) =>
  new InputError(
    `line ${line} is over the limit of ${formatCompact(MAX_LINE_LENGTH)} characters, or has a quotation mark or bracket that is not closed`,
  );

async function readHead(pieces: AsyncIterator<string>): Promise<{ head: string; isWhole: boolean }> {
  let head = '';
  for (let lines = 0; (lines < HEAD.lines || head.length < HEAD.leastLength) && head.length <= HEAD.length; ) {
    const { done, value } = await pieces.next();
    if (done) return { head, isWhole: true };
    if (!head) refuseBinary(value);
    head += value;
    lines += countLineEnds(value);
  }
  return { head, isWhole: false };
}

async function readLog<Data>(
  log: LogRows<Data>,
  head: string,
  rest: AsyncIterable<string>,
  mapping: LogMapping,
): Promise<TrafficFile> {
  const reader = rowReader(log, mapping);
  const tally = new Tally(log, reader);
  const take = (piece: string, isLast: boolean) => {
    for (const { data, line } of log.rows(piece, isLast)) tally.add(data, line);
    if (log.scanner.pending.length > MAX_LINE_LENGTH) throw lineTooLong(log.scanner.line);
  };
  take(head, false);
  for await (const piece of rest) take(piece, false);
  take('', true);
  return { kind: 'log', usage: tally.finish(), layout: reader.layout };
}

async function readMetrics(head: string, rest: AsyncIterable<string>): Promise<TrafficFile> {
  let text = head;
  for await (const piece of rest) {
    text += piece;
    if (text.length > MAX_METRICS_LENGTH)
      throw new InputError(`it is over the limit of ${MAX_METRICS_LENGTH / 1e6} MB for metrics`);
  }
  return { kind: 'metrics', scrape: readScrape(withoutTerminalCodes(text)) };
}

/** Streams a request log, a usage export or a `/metrics` text. The format is told from the content. */
export async function readTraffic(bytes: AsyncIterable<Uint8Array>, mapping: LogMapping = {}): Promise<TrafficFile> {
  const pieces = textPieces(bytes);
  try {
    const { head, isWhole } = await readHead(pieces);
    if (!head.trim()) throw new InputError('it is empty');
    if (isMetricsText(withoutTerminalCodes(head.slice(0, 20_000)))) return await readMetrics(head, pieces);
    // A table can have JSON in its cells, but then its header comes first.
    const jsonStart = head.search(/\{\s*"[^"]/);
    const isJson = jsonStart >= 0 && !knownHeader(head.slice(0, head.lastIndexOf('\n', jsonStart) + 1), mapping);
    const isOverlong = head.length > MAX_LINE_LENGTH && !(isJson ? /\}\s*[,\n]\s*\{/.test(head) : head.includes('\n'));
    if (isOverlong) throw lineTooLong(1);
    return await (isJson
      ? readLog(jsonRows(head, isWhole), head, pieces, mapping)
      : readLog(delimitedRows(head, mapping), head, pieces, mapping));
  } finally {
    await pieces.return();
  }
}
