import type { ReactNode } from 'react';
import { ChartFrame } from './chart-frame';
import { Bars } from './drawings';
import type { BarPlot } from './types';

const ROW_PX = 40;
const AXES_PX = 52;

/** Level bars with a title, legend and source, within a section. */
export function BarChart({
  title,
  source,
  table,
  ...plot
}: BarPlot & { title: string; source: string; table?: ReactNode }) {
  return (
    <ChartFrame title={title} legend={plot.series} source={source} table={table} isInSection>
      {(isShown) => (
        <div style={{ height: plot.rows.length * ROW_PX + AXES_PX }}>
          <Bars {...plot} label={title} series={plot.series.filter(isShown)} />
        </div>
      )}
    </ChartFrame>
  );
}
