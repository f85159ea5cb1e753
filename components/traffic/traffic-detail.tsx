import { formatNumber, formatPercent } from '@/lib/base/format';
import { shareOfHistoriesHit } from '@/lib/performance/sessions';
import { describeReplica } from '@/lib/wording/option';
import { LineChart } from '../charts/line-chart';
import { usePlan } from '../store';
import { colourOf } from '../ui/engine-name';

const POINTS = 40;

/** For agent sessions: how cache hits collapse once the histories outgrow one replica's memory. */
export function TrafficDetail() {
  const { sessions, verdict } = usePlan();
  const { option } = verdict;
  const histories = option?.curve.histories;
  if (!sessions || !option || !histories) return null;
  const isOffloading = option.server.offloadBytes > 0;
  const held = isOffloading ? histories.sessionsHeld : histories.sessionsInPool;
  const planned = sessions.atPeak / option.replicas;
  const pointAt = (x: number) => ({ x, y: sessions.historyShare * shareOfHistoriesHit(x, held) });
  const most = Math.max(4 * held, 1.2 * planned);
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
      source={`${isOffloading ? 'GPU and host memory hold' : 'GPU memory holds'} the histories of about ${formatNumber(Math.round(held))} sessions. Past that, each miss reads its whole history again. Few published runs show this point, so it is a rough one.`}
      x={{ title: 'Sessions per replica', format: formatNumber, guide: { at: planned, label: 'Planned' } }}
      y={{ title: 'Cache hit rate', format: formatPercent }}
    />
  );
}
