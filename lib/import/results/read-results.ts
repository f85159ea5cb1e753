import { InputError, inputFault } from '../../base/input-error';
import { at } from '../json';
import { type JsonRecord, JsonScanner } from '../json-scanner';
import { MAX_RUNS_PER_FILE } from '../limits';
import { refuseBinary, UnknownFormatError, withoutTerminalCodes, withUnixLineEnds } from '../text';
import { readAiperfJson } from './aiperf-json';
import { readAiperfTable } from './aiperf-table';
import { readGuidellmCsv, readGuidellmJson } from './guidellm';
import { readGuidellmConsole } from './guidellm-console';
import { readInferencePerfJson } from './inference-perf';
import { readLlmperfConsole, readLlmperfJson } from './llmperf';
import { isSummaryOfAny, unreadToolCsvs, unreadTypedTable, withoutRecords } from './mixed-output';
import { readProbe } from './probe';
import { type Entry, jsonReader, refuseTooManyRuns, type Skipped, type Source } from './reader';
import { readServingConsole } from './serving-console';
import { readSglangJson, readVllmJson, readVllmRun } from './serving-json';
import { type ColumnReading, readTables, type TableReading } from './table/read-table';
import type { AskedRoles } from './table/roles';
import { readTrtllmConsole, readTrtllmJson } from './trtllm';
import { type ImportedRun, vetRun } from './vet-run';
import { readSweepCsv } from './vllm-sweep';

export interface Results {
  runs: ImportedRun[];
  skipped: Skipped[];
  /** What a table's columns were read as. A tool's own format has none. */
  columns: ColumnReading[];
}

/** The table can be read once the user has said what a column means. */
export class ColumnError extends InputError {
  constructor(
    message: string,
    readonly columns: ColumnReading[],
  ) {
    super(message);
  }
}

const refuseOfflineJson = jsonReader(
  (record) => at(record, 'tokens_per_second') !== undefined && at(record, 'total_num_tokens') !== undefined,
  () => {
    throw new InputError(
      'this is an offline benchmark, whose tokens_per_second counts input too. Use vllm bench serve',
    );
  },
);

const JSON_READERS = [
  readProbe,
  readGuidellmJson,
  readTrtllmJson,
  readAiperfJson,
  readLlmperfJson,
  readInferencePerfJson,
  readSglangJson,
  readVllmJson,
  refuseOfflineJson,
];
const CONSOLE_READERS = [
  readServingConsole,
  readTrtllmConsole,
  readAiperfTable,
  readGuidellmConsole,
  readLlmperfConsole,
];

function recordsOf(text: string): JsonRecord[] {
  const records: JsonRecord[] = [];
  for (const record of new JsonScanner().push(text, true)) {
    if (records.push(record) > MAX_RUNS_PER_FILE) break;
  }
  return records;
}

const unread = ({ line, fault }: JsonRecord): Skipped => ({ line, reason: fault ?? 'it is not a benchmark result' });

/** Consoles print their settings as JSON too, and those are not worth a mention. */
const isBrokenResult = ({ text, value }: JsonRecord): boolean => value === undefined && /throughput/i.test(text);

function toolEntries(source: Source): Entry[] {
  const fromJson = JSON_READERS.flatMap((read) => read(source));
  const rest = withoutRecords(source, new Set(fromJson.map(({ line }) => line)));
  const fromConsole = CONSOLE_READERS.flatMap((read) => read(rest));
  if (fromJson.length > 0) refuseTooManyRuns(source.records.length);
  if (fromJson.length + fromConsole.length > 0) {
    return [
      ...fromJson,
      ...fromConsole.filter((entry) => !isSummaryOfAny(entry, fromJson)),
      ...(fromJson.length > 0 ? rest.records : rest.records.filter(isBrokenResult)).map(unread),
      ...unreadToolCsvs(rest, fromConsole),
      ...unreadTypedTable(rest),
    ];
  }
  // These read to the end of the text, so they must have it to themselves.
  const swept = readSweepCsv(source.text, readVllmRun);
  if (swept.length > 0) return swept;
  const fromCsv = readGuidellmCsv(source);
  return fromCsv.length > 0 ? [...fromCsv, ...unreadTypedTable(source)] : [];
}

function readSource(source: Source, asked: AskedRoles | undefined): TableReading {
  const entries = toolEntries(source);
  const reading = entries.length > 0 ? { entries, columns: [] } : readTables(source, asked);
  if (reading) return reading;
  const broken = source.records.filter(({ value }) => value === undefined).map(unread);
  throw new UnknownFormatError(
    broken[0] && /^\s*[[{]/.test(source.text)
      ? `line ${broken[0].line}: ${broken[0].reason}`
      : 'found no benchmark results. Expected the output of vllm bench serve, SGLang bench_serving, trtllm-bench, ' +
          'GuideLLM, AIPerf, GenAI-Perf, LLMPerf, EvalScope, inference-perf or tokenbill probe, or a table with "Concurrency" and "Output tok/s"',
  );
}

/** The runs in a result file or a console paste, in file order. The format is told from the content. */
export function readResults(rawText: string, asked?: AskedRoles): Results {
  refuseBinary(rawText);
  const text = withoutTerminalCodes(withUnixLineEnds(rawText));
  if (!text.trim()) throw new InputError('it is empty');
  const { entries, columns, question } = readSource({ text, records: recordsOf(text) }, asked);
  if (question) throw new ColumnError(question, columns);
  refuseTooManyRuns(entries.length);
  const results: Results = { runs: [], skipped: [], columns };
  for (const entry of entries.toSorted((a, b) => a.line - b.line)) {
    try {
      if ('reason' in entry) results.skipped.push(entry);
      else results.runs.push(vetRun(entry));
    } catch (error) {
      results.skipped.push({ line: entry.line, reason: inputFault(error) });
    }
  }
  const [first] = results.skipped;
  if (!first || results.runs.length > 0) return results;
  const message = `no usable run. Line ${first.line}: ${first.reason}`;
  throw columns.length > 0 ? new ColumnError(message, columns) : new InputError(message);
}
