import { formatNumber, formatPercent } from '@/lib/base/format';
import { cliffSessions, historiesInPool, shareOfHistoryHit } from '@/lib/performance/sessions';
import { describeReplica } from '@/lib/wording/option';
import { LineChart } from '../charts/line-chart';
import { usePlan } from '../store';
import { colourOf } from '../ui/engine-name';

const POINTS = 40;

/** For agent sessions: how cache hits collapse once the histories outgrow one replica's pool. */
export function TrafficDetail() {
  const { sessions, workload, verdict } = usePlan();
  const { option } = verdict;
  if (!sessions || !option) return null;
  const histories = historiesInPool(option.server, workload);
  const planned = sessions.atPeak / option.replicas;
  const cliff = cliffSessions(histories);
  const pointAt = (x: number) => ({ x, y: sessions.historyShare * shareOfHistoryHit(x, histories) });
  const most = Math.max(3 * cliff, 1.2 * planned);
  return (
    <LineChart
      title="When do cache hits collapse?"
      series={[
        {
          name: `${option.server.engine.name}, ${describeReplica(option.server)}`,
          colour: colourOf(option.server.engine),
          points: Array.from({ length: POINTS }, (_, step) => pointAt((most * (step + 1)) / POINTS)),
          mark: pointAt(planned),
          isDashed: true,
        },
      ]}
      source={`Half the hits are lost at about ${formatNumber(Math.round(cliff))} sessions, and each miss reads its whole history again. Fitted to four published series, of which two cross this point, both of GLM-5.2. CPU offload is not modelled.`}
      x={{ title: 'Sessions per replica', format: formatNumber, guide: { at: planned, label: 'Planned' } }}
      y={{ title: 'Cache hit rate', format: formatPercent }}
    />
  );
}
