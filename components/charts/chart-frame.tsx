import { type ReactNode, useState } from 'react';
import { SaveChart } from '../share/save-chart';
import { Swatch } from '../ui/engine-name';
import { Fold } from '../ui/fold';
import type { LegendEntry } from './types';

interface Props {
  /** The question that the chart answers. */
  title: string;
  legend: readonly LegendEntry[];
  source: string;
  /** What a saved picture must also say, since it leaves the page behind. */
  caption?: readonly string[];
  /** The same data, unless the section shows it already. */
  table?: ReactNode;
  className?: string;
  /** Within a section, it needs no card of its own. */
  isInSection?: boolean;
  /** Draws the entries that the legend has not hidden. */
  children(isShown: (entry: LegendEntry) => boolean): ReactNode;
}

export function ChartFrame({ title, legend, source, caption, table, className = '', isInSection, children }: Props) {
  const [hidden, setHidden] = useState<string[]>([]);
  const isShown = ({ name }: LegendEntry) => !hidden.includes(name);
  const toggle = (name: string) =>
    setHidden(hidden.includes(name) ? hidden.filter((each) => each !== name) : [...hidden, name]);
  return (
    <figure data-chart className={`flex min-w-0 flex-col ${isInSection ? '' : 'card px-4 pt-3'} ${className}`}>
      <figcaption className="flex items-start justify-between gap-2">
        <span className="leading-6 font-semibold">{title}</span>
        <SaveChart title={title} caption={caption} />
      </figcaption>
      <ul data-chart-legend aria-label="Show or hide" className="mb-1 flex flex-wrap gap-x-3 text-xs text-muted">
        {legend.map((entry) => (
          <li key={entry.name}>
            <button
              type="button"
              aria-pressed={isShown(entry)}
              className="flex min-h-6 items-baseline gap-1.5 py-1 text-left hover:text-ink aria-[pressed=false]:line-through"
              onClick={() => toggle(entry.name)}
            >
              <Swatch colour={isShown(entry) ? entry.colour : 'var(--line)'} />
              {entry.name}
            </button>
          </li>
        ))}
      </ul>
      <div className="mt-auto">{children(isShown)}</div>
      <p className="mt-1 text-xs text-muted">{source}</p>
      {table && (
        <Fold title="As a table" className="print:hidden">
          <div className="*:max-h-72">{table}</div>
        </Fold>
      )}
    </figure>
  );
}
