import { nearestTargetOf } from '@/lib/analysis/nearest-target';
import { describeNearestTarget, describeTrafficAnswer } from '@/lib/wording/traffic';
import { usePlan, useUpdate } from '../store';
import { Button } from '../ui/button';

/** What the verdict means for this kind of traffic, or the nearest target that has a verdict. */
export function TrafficAnswer() {
  const plan = usePlan();
  const update = useUpdate();
  const nearest = nearestTargetOf(plan);
  const lines = nearest ? [describeNearestTarget(nearest, plan)] : describeTrafficAnswer(plan);
  if (lines.length === 0) return null;
  return (
    <p data-traffic-answer className="lags leading-relaxed font-medium">
      {lines.join(' ')}
      {nearest && (
        <Button look="quiet" onClick={() => update((scenario) => ({ ...scenario, target: nearest.target }))}>
          Use that target
        </Button>
      )}
    </p>
  );
}
