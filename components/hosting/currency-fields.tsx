import { useState } from 'react';
import { unique } from '@/lib/base/collections';
import type { Currency } from '@/lib/base/money';
import { LIMITS } from '@/lib/scenario/limits';
import { useScenarioPart, useUpdate } from '../store';
import { NumberField } from '../ui/number-field';
import { SelectField } from '../ui/select-field';

const DOLLARS = 'USD';
const names = new Intl.DisplayNames('en', { type: 'currency' });

/** A currency applies only once it has a rate: dollars must never pass for euros. */
export function CurrencyFields() {
  const currency = useScenarioPart('currency');
  const update = useUpdate();
  const [awaitingRate, setAwaitingRate] = useState(DOLLARS);
  const code = currency?.code ?? awaitingRate;
  function set(nextCode: string, perUsd: Currency['perUsd'] | null) {
    setAwaitingRate(perUsd === null ? nextCode : DOLLARS);
    update((scenario) => ({ ...scenario, currency: perUsd === null ? null : { code: nextCode, perUsd } }));
  }
  const codes = unique([DOLLARS, ...Intl.supportedValuesOf('currency'), code]);
  return (
    <>
      <SelectField
        label="Show results in"
        value={code}
        choices={codes.map((id) => ({ id, name: `${id}, ${names.of(id)}` }))}
        onChange={(chosen) => set(chosen, null)}
      />
      {code !== DOLLARS && (
        <NumberField
          key={code}
          label="One US dollar is"
          unit={code}
          value={currency?.perUsd ?? null}
          limit={LIMITS.currencyPerUsd}
          whenEmpty="your rate"
          hint={
            currency
              ? `Prices are still typed in US dollars. Only results are in ${code}.`
              : 'In USD until you give it.'
          }
          onChange={(perUsd: number | null) => set(code, perUsd)}
        />
      )}
    </>
  );
}
