import { unique } from '@/lib/base/collections';
import { GPU_PROVIDERS, PRICE_LIST, providerName } from '@/lib/catalog/price-lists';
import { withSection } from '@/lib/scenario/edit';
import type { Scenario } from '@/lib/scenario/schema';
import { useScenarioPart, useUpdate } from '../store';
import { SelectField } from '../ui/select-field';

export const billingKindsOf = (provider: string | null) =>
  unique(
    PRICE_LIST.offers.filter((offer) => provider === null || offer.provider === provider).map((offer) => offer.billing),
  );

/** A link may name a provider that the list has since lost. */
export const providerChoices = (chosen: string | null) =>
  unique([...GPU_PROVIDERS.map(({ id }) => id), ...(chosen ? [chosen] : [])]).map((id) => ({
    id,
    name: providerName(id),
  }));

export function withProvider(scenario: Scenario, provider: string | null): Scenario {
  const { billing } = scenario.prices;
  return withSection(scenario, 'prices', {
    provider,
    billing: billingKindsOf(provider).includes(billing) ? billing : 'on-demand',
  });
}

const OWNED = { id: 'own-servers', name: 'Our own servers' };

export function GpusFromField() {
  const { provider } = useScenarioPart('prices');
  const { isChosen } = useScenarioPart('ownership');
  const update = useUpdate();
  function choose(id: string | null) {
    const isOwned = id === OWNED.id;
    update((scenario) =>
      withSection(isOwned ? scenario : withProvider(scenario, id), 'ownership', { isChosen: isOwned }),
    );
  }
  return (
    <SelectField
      label="GPUs from"
      value={isChosen ? OWNED.id : provider}
      choices={[{ id: null, name: 'Any cloud (median price)' }, OWNED, ...providerChoices(provider)]}
      onChange={choose}
    />
  );
}
