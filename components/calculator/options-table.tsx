import { useState } from 'react';
import { groupBy, unique } from '@/lib/base/collections';
import type { RuledOut } from '@/lib/options/sizing';
import { describeReplica } from '@/lib/wording/option';
import { type Column, isEligible, optionColumns, sortRows, type TableRow } from '@/lib/wording/option-table';
import { totalTitleOf } from '@/lib/wording/period';
import { describeRuledOut } from '@/lib/wording/reasons';
import { SaveTable } from '../share/save-table';
import { usePlan } from '../store';
import { Button } from '../ui/button';
import { DataTable, TableScroller } from '../ui/data-table';
import { EngineName } from '../ui/engine-name';
import { Fold } from '../ui/fold';
import { Section } from '../ui/section';
import { Figure } from '../working/figure';

const ROWS_AT_FIRST = 6;

function Cell({ row, column }: { row: TableRow; column: Column }) {
  if (column.step) {
    return (
      <Figure option={row} step={column.step}>
        {column.text(row)}
      </Figure>
    );
  }
  if (!column.isServer) return column.text(row);
  return (
    <>
      <EngineName engine={row.server.engine} /> <span className="block font-normal">{column.text(row)}</span>
    </>
  );
}

function RuledOutTable({ ruledOut }: { ruledOut: RuledOut[] }) {
  const groups = groupBy(ruledOut, (entry) => `${entry.server.gpu.id}/${describeRuledOut(entry)}`);
  const rows = [...groups.values()].map((group) => {
    const [{ server }] = group;
    const counts = unique(group.map((entry) => entry.server.gpusPerReplica));
    const hardware = counts.length === 1 ? describeReplica(server) : `${counts.join(', ')} × ${server.gpu.name}`;
    return [unique(group.map((entry) => entry.server.engine.name)).join(', '), hardware, describeRuledOut(group[0])];
  });
  return <DataTable label="Ruled out" header={['Engine', 'Replica', 'Why']} rows={rows} leftColumns={[0, 1, 2]} />;
}

export function OptionsTable() {
  const { scenario, options, unpriced, ruledOut, verdict } = usePlan();
  const [order, setOrder] = useState({ title: totalTitleOf(scenario), isAscending: true });
  const [showsAll, setShowsAll] = useState(false);
  const columns = optionColumns(scenario);
  const all = [...options, ...unpriced];
  const sortedBy = columns.find(({ title }) => title === order.title);
  const sorted = sortedBy ? sortRows(all, sortedBy, order.isAscending) : all;
  const isChosen = (row: TableRow) => row.key === verdict.option?.key;
  const eligible = sorted.filter(isEligible);
  const first = (eligible.length > 0 ? eligible : sorted).slice(0, ROWS_AT_FIRST);
  const rows = sorted.filter((row) => showsAll || first.includes(row) || isChosen(row));
  const alignOf = (column: Column) => (column.isServer ? 'text-left' : 'text-right');

  return (
    <Section id="options" title="Every set-up" action={<SaveTable />}>
      {rows.length > 0 && (
        <TableScroller label="Set-ups that meet your limits" isWide>
          <thead>
            <tr>
              {columns.map((column) => {
                const direction = order.isAscending ? 'ascending' : 'descending';
                const isSorted = column === sortedBy;
                return (
                  <th
                    key={column.title}
                    scope="col"
                    aria-sort={isSorted ? direction : undefined}
                    className={`align-bottom ${alignOf(column)} ${column.title === totalTitleOf(scenario) ? 'whitespace-nowrap' : ''}`}
                  >
                    <button
                      type="button"
                      className={`min-h-6 font-medium hover:text-ink ${alignOf(column)} ${isSorted ? '' : 'text-muted'}`}
                      onClick={() => setOrder({ title: column.title, isAscending: !(isSorted && order.isAscending) })}
                    >
                      {column.title}
                      {isSorted && <span aria-hidden>{order.isAscending ? '\u00a0↑' : '\u00a0↓'}</span>}
                    </button>
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.key} className={isChosen(row) ? 'font-semibold' : undefined}>
                {columns.map((column) => (
                  <td
                    key={column.title}
                    data-label={column.title}
                    className={`align-top ${column.isServer ? 'min-w-44' : 'whitespace-nowrap'} ${alignOf(column)}`}
                  >
                    <Cell row={row} column={column} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </TableScroller>
      )}
      <p className="flex items-center justify-between gap-3 text-xs text-muted">
        {rows.length > 0
          ? 'We recommend the cheapest eligible set-up. Prices per 1M are for output tokens. Any figure opens to its working.'
          : 'None meets your limits.'}
        {all.length > first.length && (
          <Button look="quiet" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `Show all ${all.length}`}
          </Button>
        )}
      </p>
      {ruledOut.length > 0 && (
        <Fold title={`${ruledOut.length} ruled out, and why`} className="-mb-2 border-t border-line">
          <RuledOutTable ruledOut={ruledOut} />
        </Fold>
      )}
    </Section>
  );
}
