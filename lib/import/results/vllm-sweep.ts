import { isRecord } from '../../base/collections';
import { findHeader, isAside, refuseExtraCells, rowsOf } from '../delimited';
import { at, numberAt, textAt } from '../json';
import { decimalMarkOf, isBlank, isFigure, parseQuantity } from '../numbers';
import { wordsOf } from '../text';
import { type Entry, entriesAt, type Reading, type Server } from './reader';

/** The client's settings, secrets, and the results of a run. */
const NO_SERVER_SETTING = [
  /^(max concurrency|request rate|num (prompts|warmups)|seed|benchmark name|.*(api key|hf token))$/,
  /^(|date|run number|duration|completed|failed|rtfx|max (output tokens per s|concurrent requests))$/,
  /^(total|spec decode|unnamed) | (ms|throughput|goodput)$/,
];

/** What `vllm bench sweep` adds to a run: the number of its repeat, and after that the settings that it varied. */
export function sweptServer(record: unknown): Partial<Server> {
  const fields = Object.entries(isRecord(record) ? record : {});
  const [start = -1, throughput = 0] = ['run number', 'output throughput'].map((words) =>
    fields.findIndex(([name]) => wordsOf(name) === words),
  );
  if (start < 0) return {};
  // If the columns were put in another order, only their names are left to go by.
  const added = fields.slice(start > throughput ? start : 0);
  const settings = added.filter(([name]) => !NO_SERVER_SETTING.some((names) => names.test(wordsOf(name))));
  const [tensor, pipeline, data] = ['tensor', 'pipeline', 'data'].map((way) =>
    numberAt(record, `${way}_parallel_size`),
  );
  return {
    settings: settings.map(([name, value]) => `${name}=${JSON.stringify(value)}`).join(', '),
    ...(tensor && { tensorParallel: tensor, gpus: tensor * (pipeline ?? 1) * (data ?? 1) }),
    ...(textAt(record, 'model') && { model: textAt(record, 'model') }),
    ...(at(record, 'speculative_config') !== undefined && { speculative: true }),
  };
}

/** The sweep's summary.csv has the fields of each run's JSON as its columns. */
export function readSweepCsv(text: string, readRun: (record: unknown) => Reading): Entry[] {
  const isHeader = (cells: string[]) =>
    ['run number', 'output throughput'].every((name) => cells.map(wordsOf).includes(name));
  const header = /run.number/i.test(text) && findHeader(text, isHeader);
  if (!header) return [];
  const rows = rowsOf(text, header.delimiter).filter(
    ({ line, cells }) => line > header.line && !isAside(cells, header.cells),
  );
  const mark = decimalMarkOf([rows.flatMap(({ cells }) => cells)]) ?? (header.delimiter === ',' ? '.' : null);
  const valueIn = (cell: string) =>
    isFigure(cell) && /\d\W*$/.test(cell) ? parseQuantity(cell, mark)?.value : cell.trim();
  return rows.flatMap(({ line, cells }) =>
    entriesAt(line, () => {
      refuseExtraCells(cells, header.cells);
      return readRun(
        Object.fromEntries(cells.flatMap((cell, i) => (isBlank(cell) ? [] : [[header.cells[i], valueIn(cell)]]))),
      );
    }),
  );
}
