import { useState } from 'react';
import { apiBillOf } from '@/lib/analysis/hosted';
import { unique } from '@/lib/base/collections';
import { formatDate, UNKNOWN } from '@/lib/base/format';
import { HOSTED_LIST, hostedProviderName } from '@/lib/catalog/hosted-list';
import { checkDateOf, hostedOffersFor, isLongEnough } from '@/lib/cost/hosted-price';
import { withEntry, withSection } from '@/lib/scenario/edit';
import { LIMITS } from '@/lib/scenario/limits';
import { totalTitleOf } from '@/lib/wording/period';
import { describeApiBill, RULED_OUT_BRIEFLY } from '@/lib/wording/way';
import { useMoney, usePlan, useScenario, useScenarioPart, useScenarioState, useUpdate } from '../store';
import { DataTable } from '../ui/data-table';
import { NumberField } from '../ui/number-field';
import { SelectField } from '../ui/select-field';
import { SourceNote } from './source-note';

const RATES = [
  { name: 'input', label: 'Your input price', whenEmpty: 'none' },
  { name: 'cachedInput', label: 'Your cached price', whenEmpty: 'unknown' },
  { name: 'output', label: 'Your output price', whenEmpty: 'none' },
] as const;

/** A quote applies once it has an input and an output price. Until then it waits here. */
function QuoteFields() {
  const quote = useScenarioPart('prices').hostedUsdPerMillion;
  const update = useUpdate();
  const [partial, setPartial] = useState<Record<string, number>>({});
  const rates: Record<string, number> = quote ?? partial;
  function set(name: string, rate: number | null) {
    const next = withEntry(rates, name, rate);
    const { input, output } = next;
    const complete = input === undefined || output === undefined ? null : { ...next, input, output };
    setPartial(complete ? {} : next);
    update((scenario) => withSection(scenario, 'prices', { hostedUsdPerMillion: complete }));
  }
  const isBegun = Object.keys(rates).length > 0;
  return RATES.map(({ name, label, whenEmpty }) => (
    <NumberField
      key={name}
      label={label}
      unit="USD/1M"
      value={rates[name] ?? null}
      limit={LIMITS.hostedUsdPerMillion}
      whenEmpty={whenEmpty}
      hint={isBegun && name !== 'cachedInput' && rates[name] === undefined && 'Needed too.'}
      onChange={(rate: number | null) => set(name, rate)}
    />
  ));
}

function ProviderField() {
  const scenario = useScenario();
  const update = useUpdate();
  const { hostedProvider, hostedUsdPerMillion } = scenario.prices;
  const providers = unique([null, ...hostedOffersFor(scenario).map(({ provider }) => provider), hostedProvider]);
  return (
    <SelectField
      label="API provider"
      value={hostedProvider}
      choices={providers.map((id) => ({ id, name: id === null ? 'Median' : hostedProviderName(id) }))}
      hint={hostedUsdPerMillion && 'Your price is in use.'}
      onChange={(chosen) =>
        update((current) => withSection(current, 'prices', { hostedProvider: chosen, listedHosted: null }))
      }
    />
  );
}

export function HostedPrices() {
  const plan = usePlan();
  const money = useMoney();
  const subject = useScenarioState((state) => `${state.scenario.model} ${state.revision}`);
  const rows = hostedOffersFor(plan.scenario).map((offer) => {
    const bill = apiBillOf(offer, plan);
    const { input, cachedInput, output } = bill.rates;
    const checked = checkDateOf(offer);
    return [
      hostedProviderName(offer.provider),
      money(input),
      money(cachedInput),
      money(output),
      isLongEnough(offer, plan.scenario) ? describeApiBill(bill, money) : RULED_OUT_BRIEFLY['context-too-short'],
      checked ? formatDate(checked) : UNKNOWN,
    ];
  });
  return (
    <>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        <ProviderField />
        <QuoteFields key={subject} />
      </div>
      {rows.length > 0 && (
        <>
          <DataTable
            label="Hosted prices"
            header={[
              'Provider',
              'Per 1M input',
              'Per 1M cached',
              'Per 1M output',
              totalTitleOf(plan.scenario),
              'Price checked',
            ]}
            rows={rows}
          />
          <SourceNote list={HOSTED_LIST}>
            Offers that{' '}
            <a className="link" href="https://models.dev">
              models.dev
            </a>{' '}
            no longer lists are left out, and a few cached prices are its own. The rates are those for your prompt
            length. A price says nothing of precision, speed or rate limits: check with the provider.
          </SourceNote>
        </>
      )}
    </>
  );
}
