import type { ReactNode } from 'react';

interface Props {
  /** Names the table for screen readers. */
  label: string;
  header: readonly ReactNode[];
  rows: readonly (readonly ReactNode[])[];
  /** For rows that change places, so that the browser moves them and need not lay all their text out again. */
  rowKeys?: readonly string[];
  /** Columns of words. The rest hold figures, and align right. */
  leftColumns?: readonly number[];
  /** Where it has too little room, each row becomes a block of labelled values, so that no column is out of sight. */
  isWide?: boolean;
}

/** Scrolls on its own, by keyboard too, where a table is wider than the screen. */
export function TableScroller({ label, isWide, children }: Pick<Props, 'label' | 'isWide'> & { children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/useSemanticElements: it is neither a form's fieldset nor one of the page's landmarks
    <div
      role="group"
      aria-label={`${label}, table`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling table must take focus to scroll by keyboard
      tabIndex={0}
      className={`scroller relative ${isWide ? '@container' : ''}`}
    >
      <table className={`data-table ${isWide ? 'stacks' : ''}`}>{children}</table>
    </div>
  );
}

export function DataTable({ label, header, rows, rowKeys, leftColumns = [0], isWide = header.length > 4 }: Props) {
  const alignOf = (column: number) => (leftColumns.includes(column) ? 'text-left' : 'text-right');
  const labelOf = (column: number) => (typeof header[column] === 'string' ? header[column] : undefined);
  return (
    <TableScroller label={label} isWide={isWide}>
      <thead>
        <tr>
          {header.map((title, column) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: cells hold no state, and position is their identity
            <th key={column} scope="col" className={`align-bottom font-medium text-muted ${alignOf(column)}`}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={rowKeys?.[row] ?? row}>
            {cells.map((cell, column) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: as above
              <td key={column} data-label={labelOf(column)} className={`align-top ${alignOf(column)}`}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </TableScroller>
  );
}
