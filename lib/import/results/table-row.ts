import { InputError, inputFault } from '../../base/input-error';
import { type Header, refuseExtraCells } from '../delimited';
import { engineIdOf, precisionOf } from '../names';
import { decimalMarkOf, isBlank, isFigure, parseQuantity, ratio, timeUnitIn, toMs } from '../numbers';
import { quoted, wordsOf } from '../text';
import type { Reading } from './reader';
import { type Column, columnOf, columnsOf } from './table-columns';

const RATE_UNIT = /^((tok(en)?s?|t) ?(\/|per) ?s(ec(ond)?)?|tps)$/;
const COUNT_UNIT = /^((tok(en)?|req(uest)?|user|gpu)s?|x)$/;
/** Read as seconds, the quickest run of a table would be absurdly slow from here up. */
const SURELY_MS = { ttft: 15, tpot: 1 };

function throughputColumn(header: Header): Column {
  const named = (column: Column) => header.cells.filter((cell) => columnOf(cell) === column).map(quoted);
  const column = named('outputTokPerS').length > 0 ? 'outputTokPerS' : 'unnamedTokPerS';
  if (named(column).length === 1) return column;
  const cause =
    named(column).length > 1
      ? `${named(column).join(' and ')} could each be the throughput. Keep one, with a row for each run`
      : `${named('otherRate')[0]} is not the output of the whole server in tokens a second. Add a column "Output tok/s"`;
  throw new InputError(`line ${header.line}: ${cause}`);
}

/** Reads one row of a table. All its rows are needed to tell the decimal mark and any unit that is left out. */
export function rowReader(header: Header, rows: string[][]): (cells: string[]) => Reading {
  const columns = columnsOf(header.cells);
  const cellOf = (cells: string[], column: Column) => cells[columns.indexOf(column)]?.trim() ?? '';
  const titleOf = (column: Column) => cellOf(header.cells, column);
  const throughput = throughputColumn(header);
  const figures = columns.map((column, i) => (column ? rows.map((cells) => cells[i] ?? '') : []));
  const mark = decimalMarkOf(figures) ?? (header.delimiter === ',' ? '.' : null);
  const quickest = new Map<Column, number>();
  function quickestOf(column: Column): number {
    const times = () =>
      (figures[columns.indexOf(column)] ?? []).filter(isFigure).map((cell) => parseQuantity(cell, mark ?? '.'));
    const least = quickest.get(column) ?? Math.min(...times().map((time) => time?.value ?? 0));
    quickest.set(column, least);
    return least;
  }

  return (cells) => {
    refuseExtraCells(cells, header.cells);
    const warnings: string[] = [];
    const text = (column: Column) => (isBlank(cellOf(cells, column)) ? null : cellOf(cells, column));
    const quantity = (column: Column, cell = cellOf(cells, column)) => {
      try {
        return parseQuantity(cell, mark);
      } catch (error) {
        throw new InputError(`under ${quoted(titleOf(column))}, ${inputFault(error)}`);
      }
    };
    const number = (column: Column, cell = cellOf(cells, column)) => {
      const { value = null, unit = '' } = quantity(column, cell) ?? {};
      if (unit === '' || (column === throughput ? RATE_UNIT : COUNT_UNIT).test(unit)) return value;
      throw new InputError(`under ${quoted(titleOf(column))}, ${quoted(cell)} has an unexpected unit`);
    };
    const ms = (column: Column, surelyMs: number) => {
      const time = quantity(column);
      if (!time) return null;
      const unit = time.unit || timeUnitIn(wordsOf(titleOf(column)));
      if (unit) return toMs(time.value, unit);
      if (quickestOf(column) < surelyMs)
        throw new InputError(`${quoted(titleOf(column))} could be in s or ms. Add the unit to the header`);
      warnings.push(`${quoted(titleOf(column))} has no unit and was read as milliseconds.`);
      return time.value;
    };
    const share = (column: Column) => {
      const { value = null, unit = '' } = quantity(column) ?? {};
      return value !== null && (value > 1 || /%|percent|pct/i.test(unit + titleOf(column))) ? value / 100 : value;
    };
    if (throughput === 'unnamedTokPerS') {
      warnings.push(`${quoted(titleOf(throughput))} was read as output tokens alone. Check that it leaves input out.`);
    }
    const [requested, failed, completedShare] = [number('requested'), number('failed'), share('completedShare')];
    const completed = number('completed') ?? (requested !== null && failed !== null ? requested - failed : null);
    const shape = /^(\d[\d.,]*k?) ?[/:x×] ?(\d[\d.,]*k?)$/i.exec(cellOf(cells, 'shape'));
    const [prefillGpus, decodeGpus] = [number('prefillGpus'), number('decodeGpus')];
    return {
      tool: 'Table',
      warnings,
      concurrency: number('concurrency'),
      outputTokPerS: number(throughput),
      inputTokens:
        number('inputTokens') ?? number('shape', shape?.[1] ?? '') ?? ratio(number('allInputTokens'), completed),
      outputTokens:
        number('outputTokens') ?? number('shape', shape?.[2] ?? '') ?? ratio(number('allOutputTokens'), completed),
      ttftMeanMs: ms('ttftMeanMs', SURELY_MS.ttft),
      ttftP50Ms: ms('ttftP50Ms', SURELY_MS.ttft),
      ttftP95Ms: ms('ttftP95Ms', SURELY_MS.ttft),
      ttftP99Ms: ms('ttftP99Ms', SURELY_MS.ttft),
      tpotP50Ms: ms('tpotP50Ms', SURELY_MS.tpot),
      requested,
      completed,
      failed,
      failedShare: share('failedShare') ?? (completedShare === null ? null : 1 - completedShare),
      setup: {
        model: text('model'),
        engine: engineIdOf(text('engine')) ?? (text('engine') && 'other'),
        gpu: text('gpu'),
        gpus: prefillGpus !== null && decodeGpus !== null ? prefillGpus + decodeGpus : number('gpus'),
        precision: precisionOf(text('precision')),
        variant: JSON.stringify([header.line, text('engine'), text('tensorParallel'), text('shape')]),
      },
    };
  };
}
