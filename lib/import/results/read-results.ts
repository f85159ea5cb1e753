import { InputError, inputFault } from '../../input-error';
import { at } from '../json';
import { type JsonRecord, JsonScanner } from '../json-scanner';
import { MAX_RUNS_PER_FILE } from '../limits';
import { refuseBinary, UnknownFormatError, withoutTerminalCodes, withUnixLineEnds } from '../text';
import { readAiperfJson } from './aiperf-json';
import { readAiperfTable } from './aiperf-table';
import { readGuidellmCsv, readGuidellmJson } from './guidellm';
import { readGuidellmConsole } from './guidellm-console';
import { readLlmperfConsole, readLlmperfJson } from './llmperf';
import { isSummaryOfAny, withoutRecords } from './mixed-output';
import { readProbe } from './probe';
import { type Entry, jsonReader, refuseTooManyRuns, type Skipped, type Source } from './reader';
import { readServingConsole } from './serving-console';
import { readSglangJson, readVllmJson } from './serving-json';
import { readTable, skipTable } from './table';
import { readTrtllmConsole, readTrtllmJson } from './trtllm';
import { type ImportedRun, vetRun } from './vet-run';

export interface Results {
  runs: ImportedRun[];
  skipped: Skipped[];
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
  readSglangJson,
  readVllmJson,
  refuseOfflineJson,
];
const TEXT_READERS = [
  readServingConsole,
  readTrtllmConsole,
  readAiperfTable,
  readGuidellmConsole,
  readLlmperfConsole,
  readGuidellmCsv,
];

function recordsOf(text: string): JsonRecord[] {
  const records: JsonRecord[] = [];
  for (const record of new JsonScanner().push(text, true)) {
    if (records.push(record) > MAX_RUNS_PER_FILE) break;
  }
  return records;
}

function entriesOf(source: Source): Entry[] {
  const broken = source.records.flatMap(({ line, value }) =>
    value === undefined ? [{ line, reason: 'the JSON that starts here is cut off or malformed' }] : [],
  );
  const fromJson = JSON_READERS.flatMap((read) => read(source));
  const resultLines = new Set(fromJson.map(({ line }) => line));
  const rest = withoutRecords(source, resultLines);
  const entries = TEXT_READERS.flatMap((read) => read(rest)).filter((entry) => !isSummaryOfAny(entry, fromJson));
  if (fromJson.length > 0) {
    refuseTooManyRuns(source.records.length);
    const strangers = rest.records.filter(({ value }) => value !== undefined);
    entries.push(
      ...fromJson,
      ...broken,
      ...strangers.map(({ line }) => ({ line, reason: 'it is not a benchmark result' })),
    );
  }
  if (entries.length > 0) return [...entries, ...skipTable(rest)];
  const fromTable = readTable(source);
  if (fromTable.length > 0) return fromTable;
  throw new UnknownFormatError(
    broken[0] && /^\s*[[{]/.test(source.text)
      ? `line ${broken[0].line}: ${broken[0].reason}`
      : 'found no benchmark results. Expected the output of vllm bench serve, SGLang bench_serving, trtllm-bench, ' +
          'GuideLLM, AIPerf, GenAI-Perf, LLMPerf or tokenbill probe, or a table with "Concurrency" and "Output tok/s"',
  );
}

/** The runs in a result file or a console paste, in file order. The format is told from the content. */
export function readResults(rawText: string): Results {
  refuseBinary(rawText);
  const text = withoutTerminalCodes(withUnixLineEnds(rawText));
  if (!text.trim()) throw new InputError('it is empty');
  const entries = entriesOf({ text, records: recordsOf(text) });
  refuseTooManyRuns(entries.length);
  const results: Results = { runs: [], skipped: [] };
  for (const entry of entries.toSorted((a, b) => a.line - b.line)) {
    try {
      if ('reason' in entry) results.skipped.push(entry);
      else results.runs.push(vetRun(entry));
    } catch (error) {
      results.skipped.push({ line: entry.line, reason: inputFault(error) });
    }
  }
  const [first] = results.skipped;
  if (first && results.runs.length === 0) throw new InputError(`no usable run. Line ${first.line}: ${first.reason}`);
  return results;
}
