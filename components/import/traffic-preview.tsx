import { formatNumber, UNKNOWN } from '@/lib/base/format';
import { describeTraffic } from '@/lib/import/traffic/describe';
import type { TrafficSummary } from '@/lib/import/traffic/summary';
import { trafficOf } from '@/lib/import/traffic/to-scenario';
import { withTraffic } from '@/lib/scenario/edit';
import { ApplyRow } from '../own/apply-row';
import { useScenarioPart, useUpdate } from '../store';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { describeChanges, describeKept, inputToMatch } from './traffic-changes';
import { TrafficCharts } from './traffic-charts';

interface Props {
  summary: TrafficSummary;
  source: string;
  /** The summary no longer answers what the fields above it say. */
  isStale: boolean;
}

export function TrafficPreview({ summary, source, isStale }: Props) {
  const traffic = useScenarioPart('traffic');
  const update = useUpdate();
  const changes = trafficOf(summary, traffic);
  const inputTokens = inputToMatch(summary, traffic);
  const isApplied = Object.entries(changes).every(
    ([name, value]) => String(traffic[name as keyof typeof changes]) === String(value),
  );
  return (
    <>
      <dl className="grid grid-cols-2 gap-x-3 gap-y-2 text-xs md:grid-cols-3">
        {describeTraffic(summary)
          .filter(([, value]) => value !== UNKNOWN)
          .map(([name, value]) => (
            <div key={name}>
              <dt className="text-muted">{name}</dt>
              <dd className="font-medium tabular-nums">{value}</dd>
            </div>
          ))}
      </dl>
      <TrafficCharts summary={summary} source={source} />
      {summary.warnings.length > 0 && <Notice tone="warning">{summary.warnings.join('\n')}</Notice>}
      <ApplyRow
        label="Use this traffic"
        note={isApplied ? `Applied. ${describeKept(changes)}` : describeChanges(changes)}
        isApplied={isApplied}
        isDisabled={isApplied || isStale}
        onApply={() => update((current) => withTraffic(current, changes))}
      />
      {isApplied && inputTokens !== null && (
        <Notice tone="warning">
          Your requests are {formatNumber(traffic.inputTokens)} tokens in and {formatNumber(traffic.outputTokens)} out,
          so the bill counts {inputTokens > traffic.inputTokens ? 'less' : 'more'} input than the file does.{' '}
          <Button onClick={() => update((current) => withTraffic(current, { inputTokens }))}>
            Set the input to {formatNumber(inputTokens)} tokens
          </Button>
        </Notice>
      )}
    </>
  );
}
