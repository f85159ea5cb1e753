import { useMemo } from 'react';
import { type WinnerMap, winnerMap } from '@/lib/analysis/winner-map';
import { unique } from '@/lib/base/collections';
import { formatCompact, formatNumber } from '@/lib/base/format';
import { engineById } from '@/lib/catalog/catalog';
import { usePlan } from '../store';
import { DataTable } from '../ui/data-table';
import { colourOf } from '../ui/engine-name';
import { ChartFrame } from './chart-frame';
import { CHART_LABEL, CHART_TEXT, labelSide } from './plot';
import { shownOptions, sourceLine } from './shown-options';

const TITLE = 'Which engine wins as traffic and model changes grow?';
const TOO_CLOSE = { name: 'Too close to call', colour: 'var(--line)' };
/** Across, in percent, so that the map zones while its text does not. Down, in pixels. */
const LEFT = 7;
const RIGHT = 97;
const TOP = 18;
const BOTTOM = 176;

function MapTable({ map }: { map: WinnerMap }) {
  const rows = map.rows.flatMap(({ modelChangesPerMonth, zones }) =>
    zones.map(({ from, to, engine }) => [
      engine ? engineById(engine).name : TOO_CLOSE.name,
      formatNumber(modelChangesPerMonth),
      `${formatCompact(from)} to ${formatCompact(to)}`,
    ]),
  );
  return <DataTable label={TITLE} header={['Winner', 'Changes per month', 'Output tokens per month']} rows={rows} />;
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
  const winners = unique(rows.flatMap(({ zones }) => zones.flatMap(({ engine }) => engine ?? []))).map(engineById);
  const hereX = across(usage.outputTokensPerMonth);
  const hereY = middleOf(rows.findIndex((row) => row.modelChangesPerMonth === usage.modelChangesPerMonth));

  return (
    <ChartFrame
      title={TITLE}
      legend={[...winners.map((engine) => ({ name: engine.name, colour: colourOf(engine) })), TOO_CLOSE]}
      source={`${sourceLine(shownOptions(plan))} Too close to call: the bills are within 2%, or the lead changes hands as GPUs are added.`}
      table={<MapTable map={map} />}
    >
      <svg
        role="img"
        aria-label="The winning engine by traffic and model changes. The figures are in the table below."
        className="h-53 w-full"
      >
        <text y={10} {...CHART_TEXT}>
          Model changes per month
        </text>
        {rows.map(({ modelChangesPerMonth, zones }, row) => (
          <g key={modelChangesPerMonth}>
            <text x={`${LEFT}%`} dx={-5} y={middleOf(row) + 4} textAnchor="end" {...CHART_TEXT}>
              {formatNumber(modelChangesPerMonth)}
            </text>
            {zones.map(({ from, to, engine }) => (
              <rect
                key={from}
                x={`${across(from)}%`}
                width={`${across(to) - across(from)}%`}
                y={TOP + row * rowHeight}
                height={rowHeight}
                fill={engine ? colourOf(engineById(engine)) : TOO_CLOSE.colour}
                opacity={engine ? 0.75 : 1}
                shapeRendering="crispEdges"
              />
            ))}
          </g>
        ))}
        {Array.from({ length: span + 1 }, (_, i) => 10 ** (decades.from + i)).map((volume) => (
          <text key={volume} x={`${across(volume)}%`} y={BOTTOM + 13} textAnchor="middle" {...CHART_TEXT}>
            {formatCompact(volume)}
          </text>
        ))}
        <text x="52%" y={BOTTOM + 30} textAnchor="middle" {...CHART_TEXT}>
          Output tokens per month
        </text>
        <circle cx={`${hereX}%`} cy={hereY - 1} r={5} fill="var(--ink)" stroke="var(--surface)" strokeWidth={2} />
        <text x={`${hereX}%`} y={hereY + 3} {...labelSide(hereX, 11)} {...CHART_LABEL}>
          You are here
        </text>
      </svg>
    </ChartFrame>
  );
}
