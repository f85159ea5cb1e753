import type { ReactNode } from 'react';
import { SaveChart } from '../share/save-chart';
import { Swatch } from '../ui/engine-name';
import { Fold } from '../ui/fold';

export interface LegendEntry {
  name: string;
  colour: string;
}

interface Props {
  /** The question that the chart answers. */
  title: string;
  legend: readonly LegendEntry[];
  source: string;
  /** The same data for those who cannot see the chart. */
  table: ReactNode;
  className?: string;
  /** Within a section, it needs no card of its own. */
  isInSection?: boolean;
  children: ReactNode;
}

export function ChartFrame({ title, legend, source, table, className = '', isInSection, children }: Props) {
  return (
    <figure data-chart className={`flex min-w-0 flex-col ${isInSection ? '' : 'card px-4 pt-3'} ${className}`}>
      <figcaption className="flex items-start justify-between gap-2">
        <span data-chart-title className="leading-6 font-semibold">
          {title}
        </span>
        <SaveChart title={title} />
      </figcaption>
      <ul data-chart-legend className="mb-2 flex flex-wrap gap-x-3 text-xs leading-5 text-muted">
        {legend.map(({ name, colour }) => (
          <li key={name} className="flex items-baseline gap-1.5">
            <Swatch colour={colour} />
            {name}
          </li>
        ))}
      </ul>
      <div className="mt-auto">{children}</div>
      <p data-chart-source className="mt-1 text-xs text-muted">
        {source}
      </p>
      <Fold title="As a table" className="print:hidden">
        <div className="*:max-h-72">{table}</div>
      </Fold>
    </figure>
  );
}
