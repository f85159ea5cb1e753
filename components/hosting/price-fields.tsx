import { canonicalJson, unique } from '@/lib/base/collections';
import { withFrozenPrices, withNewestPrices } from '@/lib/cost/frozen-prices';
import { listPriceOf } from '@/lib/cost/gpu-price';
import { chosenWayOf } from '@/lib/cost/ownership';
import { withEntry, withSection } from '@/lib/scenario/edit';
import { LIMITS } from '@/lib/scenario/limits';
import type { Prices } from '@/lib/scenario/prices';
import { billingKindsOf, providerChoices, withProvider } from '../inputs/gpus-from-field';
import { ScenarioField } from '../inputs/scenario-field';
import { usePlan, useScenario, useScenarioPart, useScenarioState, useUpdate } from '../store';
import { Button } from '../ui/button';
import { JumpLink } from '../ui/jump-link';
import { Notice } from '../ui/notice';
import { NumberField } from '../ui/number-field';
import { SelectField } from '../ui/select-field';
import { CurrencyFields } from './currency-fields';
import { OldMark } from './old-mark';

const BILLING_HINTS: Partial<Record<Prices['billing'], string>> = {
  spot: 'Can be taken back.',
  reserved: 'For a year, billed every hour.',
};

function SellerFields() {
  const { provider, billing } = useScenarioPart('prices');
  const update = useUpdate();
  const set = (changes: Partial<Prices>) => update((scenario) => withSection(scenario, 'prices', changes));
  return (
    <div className="grid grid-cols-2 gap-3">
      <SelectField
        label="GPU provider"
        value={provider}
        choices={[{ id: null, name: 'Median' }, ...providerChoices(provider)]}
        onChange={(chosen) => update((scenario) => withProvider(scenario, chosen))}
      />
      <SelectField
        label="Billing"
        value={billing}
        choices={unique([...billingKindsOf(provider), billing]).map((id) => ({ id, name: id }))}
        hint={BILLING_HINTS[billing]}
        onChange={(chosen) => set({ billing: chosen })}
      />
    </div>
  );
}

function RateField({ gpu, name }: { gpu: string; name: string }) {
  const scenario = useScenario();
  const update = useUpdate();
  const { verdict, options } = usePlan();
  const best = [verdict.option, ...options].find((option) => option?.server.gpu.id === gpu);
  const listed = listPriceOf(gpu, scenario)?.(best?.server.gpusPerReplica ?? 1);
  const rate = scenario.prices.gpuHourUsd[gpu] ?? null;
  const machines = listed && listed.gpusPerMachine > 1 ? `, in machines of ${listed.gpusPerMachine}` : '';
  const listHint = listed ? (
    <>
      The {listed.basis}
      {machines}.<OldMark date={listed.date} />
    </>
  ) : (
    'Type a rate to rank this GPU.'
  );
  return (
    <NumberField
      label={name}
      unit="USD/h"
      value={rate}
      limit={LIMITS.gpuHourUsd}
      whenEmpty={listed?.usdPerGpuHour.toFixed(2) ?? 'no list price'}
      hint={rate === null ? listHint : 'Your price, for one GPU.'}
      onChange={(typed: number | null) =>
        update((current) =>
          withSection(current, 'prices', { gpuHourUsd: withEntry(current.prices.gpuHourUsd, gpu, typed) }),
        )
      }
    />
  );
}

function LinkPricesNotice() {
  const scenario = useScenario();
  const update = useUpdate();
  const [carried, newest] = [scenario, withNewestPrices(scenario)].map((each) => canonicalJson(withFrozenPrices(each)));
  if (carried === newest) return null;
  return (
    <Notice>
      These are the prices of the link that you opened.
      <Button look="quiet" onClick={() => update(withNewestPrices)}>
        Use the newest
      </Button>
    </Notice>
  );
}

export function PriceFields() {
  const prices = useScenarioPart('prices');
  const isOwning = useScenarioState(({ scenario }) => chosenWayOf(scenario) === 'owned');
  return (
    <>
      {isOwning && (
        <Notice>
          The bills use <JumpLink to="hosting">servers that you own</JumpLink>. These rents give the payback month.
        </Notice>
      )}
      <LinkPricesNotice />
      <SellerFields />
      {usePlan().gpus.map(({ id, name }) => (
        <RateField key={id} gpu={id} name={name} />
      ))}
      {Object.keys(prices.gpuHourUsd).length > 0 && (
        <ScenarioField path="prices.gpusPerMachine" hint="Whole machines are billed." />
      )}
      <ScenarioField path="prices.outputToInputRatio" hint="Splits the bill into an input and an output price." />
      <CurrencyFields />
    </>
  );
}
