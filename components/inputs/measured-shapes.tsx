import { groupBy } from '@/lib/base/collections';
import { formatNumber } from '@/lib/base/format';
import { isMeasuredAt, shapeRatio } from '@/lib/performance/choose-curve';
import { withTraffic } from '@/lib/scenario/edit';
import { describeShape } from '@/lib/wording/option';
import { usePlan, useUpdate } from '../store';
import { Button } from '../ui/button';

const SHAPES_OFFERED = 2;

/** Says so when no curve covers the request shape, and offers the nearest shapes that were measured. */
export function MeasuredShapes() {
  const { curves, scenario, workload } = usePlan();
  const update = useUpdate();
  const relevant = curves.filter(
    ({ precision, gpu }) => precision === scenario.precision && (scenario.gpus?.includes(gpu) ?? true),
  );
  if (relevant.some((curve) => isMeasuredAt(curve, workload))) return null;
  if (relevant.length === 0) {
    return <p className="text-xs text-muted">Nobody measured this model at this precision on these GPUs.</p>;
  }
  const nearest = [...groupBy(relevant, describeShape).values()]
    .map(([curve]) => curve)
    .sort((a, b) => shapeRatio(a, workload) - shapeRatio(b, workload))
    .slice(0, SHAPES_OFFERED);
  return (
    <div className="text-xs text-muted">
      Not a measured shape. The nearest, in / out:
      <div className="-ml-1.5">
        {nearest.map(({ inputTokens, outputTokens, sharedPrefixShare = 0 }) => (
          <Button
            key={`${inputTokens}/${outputTokens}`}
            look="quiet"
            title={describeShape({ inputTokens, outputTokens })}
            onClick={() => update((current) => withTraffic(current, { inputTokens, outputTokens, sharedPrefixShare }))}
          >
            {formatNumber(inputTokens)} / {formatNumber(outputTokens)}
          </Button>
        ))}
      </div>
    </div>
  );
}
