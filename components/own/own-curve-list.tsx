import { whyUnused } from '@/lib/analysis/own-curve-use';
import { formatCount } from '@/lib/base/format';
import { engineById, gpuById } from '@/lib/catalog/catalog';
import { precisionName } from '@/lib/catalog/precision';
import { asCurve } from '@/lib/options/evidence';
import { isMeasuredAt } from '@/lib/performance/choose-curve';
import type { Plan } from '@/lib/plan/plan';
import { withTraffic } from '@/lib/scenario/edit';
import type { OwnCurve } from '@/lib/scenario/own-curve';
import { describeShape } from '@/lib/wording/option';
import { usePlan, useScenarioPart, useUpdate } from '../store';
import { Button } from '../ui/button';
import { DataTable } from '../ui/data-table';
import { EngineName } from '../ui/engine-name';

/** Why the scenario does not consider a curve at all, if it does not. */
function mismatchOf(curve: OwnCurve, { scenario }: Plan): string | null {
  if (curve.model !== scenario.model) return `For ${curve.model}`;
  if (curve.precision !== scenario.precision) return `For ${precisionName(curve.precision)}`;
  return scenario.pin.source ? 'Set aside by the pinned source' : null;
}

function Status({ curve }: { curve: OwnCurve }) {
  const plan = usePlan();
  const update = useUpdate();
  const { inputTokens, outputTokens, sharedPrefixShare } = curve;
  const shape = { inputTokens, outputTokens, sharedPrefixShare };
  const mismatch = mismatchOf(curve, plan);
  if (mismatch) return mismatch;
  const measured = asCurve(curve);
  const obstacle = whyUnused(measured, plan);
  if (isMeasuredAt(measured, plan.workload)) return obstacle ?? 'Applies';
  return (
    <>
      {obstacle ?? 'Measured at another shape.'}{' '}
      <Button look="quiet" className="-my-1" onClick={() => update((scenario) => withTraffic(scenario, shape))}>
        Price its shape
      </Button>
    </>
  );
}

export function OwnCurveList() {
  const curves = useScenarioPart('curves');
  const update = useUpdate();
  if (curves.length === 0) return null;
  const remove = (curve: OwnCurve) =>
    update((scenario) => ({ ...scenario, curves: scenario.curves.filter((kept) => kept !== curve) }));
  return (
    <DataTable
      label="Your curves"
      header={[
        'Engine',
        'Replica',
        'Curve',
        'Status',
        <span key="remove" className="sr-only">
          Remove
        </span>,
      ]}
      leftColumns={[0, 1, 2, 3]}
      isWide
      rows={curves.map((curve) => [
        <EngineName key="engine" engine={engineById(curve.engine)} />,
        `${curve.gpus} × ${gpuById(curve.gpu).name}`,
        [curve.label, curve.origin, formatCount(curve.points.length, 'point'), describeShape(curve)]
          .filter(Boolean)
          .join(' · '),
        <Status key="status" curve={curve} />,
        <Button key="remove" look="quiet" className="-my-1" onClick={() => remove(curve)}>
          Remove
        </Button>,
      ])}
    />
  );
}
