import { isRecord } from '../../base/collections';
import { findHeader, isAside, refuseExtraCells, rowsOf } from '../delimited';
import { at, numberAt, textAt } from '../json';
import { decimalMarkOf, isBlank, isFigure, parseQuantity } from '../numbers';
import { wordsOf } from '../text';
import { type Entry, entriesAt, type Reading, type Server } from './reader';

/** The sweep adds the client's settings beside the server's, and a CSV puts results that only some runs have there. */
const NO_SERVER_SETTING =
  /^(max concurrency|request rate|num (prompts|warmups)|seed|benchmark name|spec decode .*|.* ms|.*(api key|hf token))$/;

/** What `vllm bench sweep` adds to a run: the number of its repeat, and after that the settings that it varied. */
export function sweptServer(record: unknown): Partial<Server> {
  const fields = Object.entries(isRecord(record) ? record : {});
  const start = fields.findIndex(([name]) => wordsOf(name) === 'run number');
  if (start < 0) return {};
  const settings = fields.slice(start + 1).filter(([name]) => !NO_SERVER_SETTING.test(wordsOf(name)));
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
