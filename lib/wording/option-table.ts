import { formatNumber } from '../base/format';
import { moneyIn } from '../base/money';
import type { Option, SizedOption } from '../options/pricing';
import type { Scenario } from '../scenario/schema';
import { describeCost, describeReplica, describeToBudget, usdToBudget } from './option';
import { describeFigure } from './option-detail';
import { totalTitleOf } from './period';
import type { StepId } from './working';

export type TableRow = Option | SizedOption;

export interface Column {
  title: string;
  /** The step of the working that explains a figure. A column without one holds words. */
  step?: StepId;
  /** Its text describes a replica, and stands under the engine's name. */
  isServer?: boolean;
  sortKey(row: TableRow): number | string | null;
  text(row: TableRow): string;
}

const priced = (row: TableRow): Option | null => ('bill' in row ? row : null);

export const isEligible = (row: TableRow): boolean => priced(row)?.exclusion === null;

const words = (title: string, text: Column['text']): Column => ({ title, sortKey: text, text });

function figure(
  title: string,
  step: StepId,
  read: (row: TableRow) => number | null | undefined,
  format: (value: number | null, row: TableRow) => string = (value, row) => describeFigure(row, value),
): Column {
  return { title, step, sortKey: (row) => read(row) ?? null, text: (row) => format(read(row) ?? null, row) };
}

/** The table of options, as the page shows it. */
export function optionColumns(scenario: Scenario): Column[] {
  const { currency } = scenario;
  const money = moneyIn(currency);
  const cost = (title: string, step: StepId, usdOf: (option: Option) => number): Column => ({
    title,
    step,
    sortKey: (row) => ('bill' in row ? usdOf(row) : null),
    text: (row) => ('bill' in row ? describeCost(row, usdOf(row), money) : 'no price'),
  });
  return [
    {
      title: 'Engine and replica',
      isServer: true,
      sortKey: ({ server }) => `${server.engine.name}, ${describeReplica(server)}`,
      text: ({ server }) => describeReplica(server),
    },
    cost(totalTitleOf(scenario), 'total', ({ bill }) => bill.totalUsd),
    {
      title: 'Budget',
      step: 'total',
      sortKey: (row) => ('bill' in row ? usdToBudget(row) : null),
      text: (row) => ('bill' in row ? describeToBudget(row, money) : '–'),
    },
    words('Evidence', ({ evidence }) => evidence),
    words('Eligible', (row) => (isEligible(row) ? 'yes' : 'no')),
    figure('Replicas', 'replicas', ({ replicas }) => replicas, formatNumber),
    figure('Planned tokens/s', 'planned', ({ capacityTokPerS }) => capacityTokPerS),
    figure('Tokens/s per user', 'point', ({ point }) => point.outputTokPerS / point.concurrency),
    figure('TTFT, ms', 'point', ({ point }) => point.ttftMs),
    cost('Per 1M, full load', 'full-load', ({ atFullLoad }) => atFullLoad.allOnOutput),
  ];
}

/** Unknown figures go last, whichever way the rest run. */
export function sortRows(rows: readonly TableRow[], column: Column, isAscending: boolean): TableRow[] {
  return rows.toSorted((a, b) => {
    const [left, right] = [column.sortKey(a), column.sortKey(b)];
    if (left === null || right === null) return Number(left === null) - Number(right === null);
    return (left < right ? -1 : left > right ? 1 : 0) * (isAscending ? 1 : -1);
  });
}
