import { Swatch } from '../ui/engine-name';
import type { LegendEntry } from './types';

export const TEXT = { fontSize: 11, fill: 'var(--muted)' };

/** For words that lie over lines. */
export const LABEL = {
  fontSize: 11,
  fontWeight: 600,
  fill: 'var(--ink)',
  stroke: 'var(--surface)',
  strokeWidth: 4,
  strokeLinejoin: 'round',
  paintOrder: 'stroke',
} as const;

export const GUIDE = { stroke: 'var(--muted)', strokeDasharray: '2 3' };
export const PIN = { r: 4, fill: 'var(--ink)', stroke: 'var(--surface)' };
export const AXIS = { tick: TEXT, tickLine: false, tickSize: 2, stroke: 'var(--edge)' };
export const CHART = { responsive: true, width: '100%', height: '100%' } as const;
export const TOOLTIP = { isAnimationActive: false, wrapperStyle: { zIndex: 1 } };

/** The title of the upright axis, which stands above it so that it reads level. */
export const TopTitle = ({ children }: { children: string }) => (
  <text y={11} {...TEXT}>
    {children}
  </text>
);

interface Props {
  title: string;
  rows: readonly (LegendEntry & { figure: string })[];
}

/** The figures under the pointer, or where the arrow keys have led. */
export function ReadOut({ title, rows }: Props) {
  return (
    <div role="status" className="max-w-64 rounded-md border border-edge bg-surface px-2 py-1.5 text-xs shadow">
      <p className="font-semibold">{title}</p>
      {rows.map(({ name, colour, figure }) => (
        <p key={name + figure} className="flex items-baseline gap-1.5">
          <Swatch colour={colour} />
          <span className="text-muted">{name}</span>{' '}
          <span className="ml-auto pl-2 whitespace-nowrap tabular-nums">{figure}</span>
        </p>
      ))}
    </div>
  );
}
