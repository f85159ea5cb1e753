import { listPriceOf } from '@/lib/cost/gpu-price';
import { withEntry, withSection } from '@/lib/scenario/edit';
import { LIMITS } from '@/lib/scenario/limits';
import { SectionField } from '../inputs/section-field';
import { usePlan, useScenario, useUpdate } from '../store';
import { NumberField } from '../ui/number-field';

export function PriceFields() {
  const scenario = useScenario();
  const update = useUpdate();
  const setRate = (gpu: string, rate: number | null) =>
    update((current) =>
      withSection(current, 'prices', { gpuHourUsd: withEntry(current.prices.gpuHourUsd, gpu, rate) }),
    );
  return (
    <>
      {usePlan().gpus.map(({ id, name }) => {
        const listed = listPriceOf(id, scenario)?.(1);
        return (
          <NumberField
            key={id}
            label={name}
            unit="USD/h"
            value={scenario.prices.gpuHourUsd[id] ?? null}
            limit={LIMITS.gpuHourUsd}
            whenEmpty={listed?.usdPerGpuHour.toFixed(2) ?? 'no list price'}
            hint={listed?.basis}
            onChange={(rate: number | null) => setRate(id, rate)}
          />
        );
      })}
      <SectionField
        section="prices"
        name="outputToInputRatio"
        label="Output to input price ratio"
        unit="×"
        limit={LIMITS.outputToInputPriceRatio}
        hint="Splits the bill into an input and an output price."
      />
    </>
  );
}
