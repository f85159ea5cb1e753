import { minBy } from '@/lib/base/collections';
import type { Curve } from '@/lib/catalog/schema';
import { isMeasuredAt, shapeRatio } from '@/lib/performance/choose-curve';
import { withTraffic } from '@/lib/scenario/edit';
import { describeShape } from '@/lib/wording/option';
import { usePlan, useUpdate } from '../store';
import { Button } from '../ui/button';

/** Where no run has the user's request lengths, offers the nearest that were measured. The shared prefix stays. */
export function MeasuredShapes() {
  const { curves, scenario, verdict, workload } = usePlan();
  const update = useUpdate();
  const relevant = curves.filter(
    ({ precision, gpu }) => precision === scenario.precision && (scenario.gpus?.includes(gpu) ?? true),
  );
  const isAtLengths = (curve: Curve) =>
    isMeasuredAt(curve, { ...workload, sharedPrefixShare: curve.sharedPrefixShare ?? 0 });
  const nearest = minBy(relevant, (curve) => [
    Number(curve.gpu !== verdict.option?.server.gpu.id),
    shapeRatio(curve, workload),
  ]);
  if (!nearest || relevant.some(isAtLengths)) return null;
  const { inputTokens, outputTokens } = nearest;
  return (
    <p className="-mt-2 mb-2 text-xs text-muted">
      Nearest measured:
      <Button look="quiet" onClick={() => update((current) => withTraffic(current, { inputTokens, outputTokens }))}>
        {describeShape(nearest)}
      </Button>
    </p>
  );
}
