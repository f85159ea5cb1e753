import { useMemo } from 'react';
import { lowerPrecisionSaving } from '@/lib/analysis/lower-precision';
import { precisionName } from '@/lib/catalog/precision';
import { describeChoice, describeTotal } from '@/lib/wording/option';
import { useMoney, usePlan, usePublishedCurves, useUpdate } from '../store';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';

export function LowerPrecision() {
  const plan = usePlan();
  const published = usePublishedCurves();
  const money = useMoney();
  const update = useUpdate();
  const option = useMemo(() => lowerPrecisionSaving(plan, published), [plan, published]);
  if (!option) return null;
  const { precision } = option.setup;
  return (
    <Notice>
      At {precisionName(precision)} the bill would be {describeTotal(option, money)} a month ({describeChoice(option)},{' '}
      {option.evidence}). Fewer bits change the model's answers, so test them first.
      <Button look="quiet" onClick={() => update((scenario) => ({ ...scenario, precision }))}>
        Price it at {precisionName(precision)}
      </Button>
    </Notice>
  );
}
