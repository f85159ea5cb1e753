import { memo } from 'react';
import { formatCompact, formatNumber, formatSeconds } from '@/lib/base/format';
import { SECONDS_PER_HOUR } from '@/lib/base/units';
import { SECONDS_PER_DAY, type TrafficSummary } from '@/lib/import/traffic/summary';
import { LineChart } from '../charts/line-chart';

const COLOUR = 'var(--accent)';

function timeUnitFor(spanS: number) {
  if (spanS > 3 * SECONDS_PER_DAY) return { name: 'Days', seconds: SECONDS_PER_DAY };
  return spanS > 3 * SECONDS_PER_HOUR ? { name: 'Hours', seconds: SECONDS_PER_HOUR } : { name: 'Minutes', seconds: 60 };
}

interface Props {
  summary: TrafficSummary;
  source: string;
}

export const TrafficCharts = memo(function TrafficCharts({ summary, source }: Props) {
  const { timeline, hourlyProfile, spanS, peakRequestsPerMinute: peak } = summary;
  const stepS = timeline[1]?.startS;
  if (!spanS || !stepS) return null;
  const unit = timeUnitFor(spanS);
  const arrivals = timeline.map(({ startS, requestsPerMinute }) => ({
    x: startS / unit.seconds,
    y: requestsPerMinute,
  }));
  return (
    <div className={`grid grid-cols-1 gap-3 ${hourlyProfile ? 'md:grid-cols-2' : ''}`}>
      <LineChart
        title="When do requests come?"
        source={`From ${source}, in steps of ${formatSeconds(stepS)}.`}
        series={[{ name: 'Requests', colour: COLOUR, points: arrivals, isStepped: true }]}
        x={{ title: `${unit.name} from the first request`, format: formatNumber }}
        y={{
          title: 'Requests per minute',
          format: formatNumber,
          formatTick: formatCompact,
          guide: peak === null ? undefined : { at: peak, label: 'busiest minute' },
        }}
      />
      {hourlyProfile && (
        <LineChart
          title="Which hours are busy?"
          source={`From ${source}. Hours are UTC, or count from the start of a trace that has no dates.`}
          series={[{ name: 'Output tokens', colour: COLOUR, points: hourlyProfile.map((y, x) => ({ x, y })) }]}
          x={{ title: 'Hour of the day', format: formatNumber }}
          y={{ title: 'Load, times the mean', format: formatNumber }}
        />
      )}
    </div>
  );
});
