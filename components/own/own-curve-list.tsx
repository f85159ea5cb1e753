import { whyUnused } from '@/lib/analysis/own-curve-use';
import { formatCount } from '@/lib/base/format';
import { engineById, gpuById } from '@/lib/catalog/catalog';
import { asCurve } from '@/lib/options/evidence';
import { isMeasuredAt } from '@/lib/performance/choose-curve';
import { withTraffic } from '@/lib/scenario/edit';
import type { OwnCurve } from '@/lib/scenario/own-curve';
import { describeDisuse } from '@/lib/wording/findings';
import { describeShape } from '@/lib/wording/option';
import { usePlan, useScenarioPart, useUpdate } from '../store';
import { Button } from '../ui/button';
import { DataTable } from '../ui/data-table';
import { EngineName } from '../ui/engine-name';

function Status({ curve }: { curve: OwnCurve }) {
  const plan = usePlan();
  const update = useUpdate();
  const { inputTokens, outputTokens, sharedPrefixShare } = curve;
  const shape = { inputTokens, outputTokens, sharedPrefixShare };
  const why = whyUnused(curve, plan);
  const status = why ? `Not used. ${describeDisuse(why)}` : 'Applies';
  if (why?.kind === 'other-model' || isMeasuredAt(asCurve(curve), plan.workload)) return status;
  return (
    <>
      {why ? status : 'Applies, scaled to your request shape.'}{' '}
      <Button look="quiet" className="-my-1" onClick={() => update((scenario) => withTraffic(scenario, shape))}>
        Price its shape
      </Button>
    </>
  );
}

export function OwnCurveList({ onEdit }: { onEdit(curve: OwnCurve): void }) {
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
        <span key="actions" className="sr-only">
          Actions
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
        <span key="actions" className="-my-1 inline-flex">
          {curve.origin === 'typed' && (
            <Button look="quiet" onClick={() => onEdit(curve)}>
              Edit
            </Button>
          )}
          <Button look="quiet" onClick={() => remove(curve)}>
            Remove
          </Button>
        </span>,
      ])}
    />
  );
}
