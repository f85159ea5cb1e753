import { useMemo } from 'react';
import { type WinnerMap, winnerMap } from '@/lib/analysis/winner-map';
import { unique } from '@/lib/base/collections';
import { formatCompact, formatNumber } from '@/lib/base/format';
import { engineById } from '@/lib/catalog/catalog';
import { usePlan } from '../store';
import { DataTable } from '../ui/data-table';
import { colourOf } from '../ui/engine-name';
import { ChartFrame } from './chart-frame';
import { shownOptions, sourceLine } from './shown-options';

const TITLE = 'Who wins, by volume and change cadence?';
const TEXT = { fontSize: 11, fill: 'var(--muted)' };
/** Across, in percent, so that the map stretches while its text does not. Down, in pixels. */
const LEFT = 7;
const RIGHT = 97;
const TOP = 18;
const BOTTOM = 208;

function MapTable({ map }: { map: WinnerMap }) {
  const rows = map.rows.flatMap(({ modelChangesPerMonth, stretches }) =>
    stretches.map(({ from, to, engine, isByRule }) => [
      engine ? `${engineById(engine).name}${isByRule ? ', by rule of thumb' : ''}` : 'None',
      formatNumber(modelChangesPerMonth),
      `${formatCompact(from)} to ${formatCompact(to)}`,
    ]),
  );
  return <DataTable label={TITLE} header={['Winner', 'Changes a month', 'Output tokens a month']} rows={rows} />;
}

export function WinnerChart() {
  const plan = usePlan();
  const { usage } = plan;
  const map = useMemo(() => winnerMap(plan), [plan]);
  const { decades, rows } = map;
  const span = decades.to - decades.from;
  const across = (volume: number) => LEFT + ((Math.log10(volume) - decades.from) / span) * (RIGHT - LEFT);
  const rowHeight = (BOTTOM - TOP) / rows.length;
  const middleOf = (row: number) => TOP + (row + 0.5) * rowHeight;
  const winners = unique(rows.flatMap(({ stretches }) => stretches.flatMap(({ engine }) => engine ?? []))).map(
    engineById,
  );
  const hereX = across(usage.outputTokensPerMonth);
  const hereY = middleOf(rows.findIndex((row) => row.modelChangesPerMonth === usage.modelChangesPerMonth));
  const labelSide = hereX > 65 ? ({ dx: -11, textAnchor: 'end' } as const) : { dx: 11 };

  return (
    <ChartFrame
      title={TITLE}
      legend={winners.map((engine) => ({ name: engine.name, colour: colourOf(engine) }))}
      source={`${sourceLine(shownOptions(plan))} Faint: a rule of thumb chose. Stripes come from buying whole GPUs.`}
      table={<MapTable map={map} />}
    >
      <svg
        role="img"
        aria-label="The winning engine over volume and cadence. The figures are in the table below."
        className="h-61 w-full"
      >
        <text y={10} {...TEXT}>
          Model changes a month
        </text>
        {rows.map(({ modelChangesPerMonth, stretches }, row) => (
          <g key={modelChangesPerMonth}>
            <text x={`${LEFT}%`} dx={-5} y={middleOf(row) + 4} textAnchor="end" {...TEXT}>
              {formatNumber(modelChangesPerMonth)}
            </text>
            {stretches.map(({ from, to, engine, isByRule }) => (
              <rect
                key={from}
                x={`${across(from)}%`}
                width={`${across(to) - across(from)}%`}
                y={TOP + row * rowHeight}
                height={rowHeight - 2}
                fill={engine ? colourOf(engineById(engine)) : 'var(--line)'}
                opacity={isByRule ? 0.35 : 0.9}
                shapeRendering="crispEdges"
              />
            ))}
          </g>
        ))}
        {Array.from({ length: span + 1 }, (_, i) => 10 ** (decades.from + i)).map((volume) => (
          <text key={volume} x={`${across(volume)}%`} y={BOTTOM + 13} textAnchor="middle" {...TEXT}>
            {formatCompact(volume)}
          </text>
        ))}
        <text x="52%" y={BOTTOM + 30} textAnchor="middle" {...TEXT}>
          Output tokens a month
        </text>
        <circle cx={`${hereX}%`} cy={hereY - 1} r={5} fill="var(--ink)" stroke="var(--surface)" strokeWidth={2} />
        <text
          x={`${hereX}%`}
          y={hereY + 3}
          {...labelSide}
          fontSize={11}
          fontWeight={600}
          fill="var(--ink)"
          stroke="var(--surface)"
          strokeWidth={4}
          strokeLinejoin="round"
          paintOrder="stroke"
        >
          You are here
        </text>
      </svg>
    </ChartFrame>
  );
}
