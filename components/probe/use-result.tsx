import { useState } from 'react';
import { inputFault } from '@/lib/base/input-error';
import { isInScenario, isRepeatOf, isSameMeasurement, withProbedCurve } from '@/lib/probe/to-scenario';
import { describeDeployment } from '@/lib/probe/wording';
import type { OwnCurve } from '@/lib/scenario/own-curve';
import { useModelChoices } from '../inputs/choices';
import { ApplyRow } from '../own/apply-row';
import { ModelChange } from '../own/model-change';
import { usePlan, useUpdate } from '../store';
import { Notice } from '../ui/notice';

/** Puts what a probe measured into the scenario. */
export function UseResult({ curve }: { curve: OwnCurve }) {
  const { scenario } = usePlan();
  const update = useUpdate();
  const [error, setError] = useState<string | null>(null);
  const isAdded = isInScenario(curve, scenario);
  const replaces = scenario.curves.some((known) => isRepeatOf(curve, known) || isSameMeasurement(curve, known));
  const isModelKnown = useModelChoices().some(({ id }) => id === curve.model);

  function add() {
    try {
      update((current) => withProbedCurve(current, curve));
      setError(null);
    } catch (fault) {
      setError(inputFault(fault));
    }
  }

  return (
    <>
      {!isAdded && <ModelChange curve={curve} />}
      {error && <Notice tone="error">{error}</Notice>}
      <ApplyRow
        label="Use this result"
        note={
          isAdded
            ? 'Added.'
            : describeDeployment(curve) + (replaces ? ' It replaces a curve that you added earlier.' : '')
        }
        isApplied={isAdded}
        isDisabled={isAdded || !isModelKnown}
        onApply={add}
      />
    </>
  );
}
