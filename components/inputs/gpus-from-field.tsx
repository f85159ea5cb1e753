import { unique } from '@/lib/base/collections';
import { GPU_OFFERS, GPU_PROVIDERS, providerName } from '@/lib/catalog/price-lists';
import { withSection } from '@/lib/scenario/edit';
import type { Scenario } from '@/lib/scenario/schema';
import { useScenarioPart, useUpdate } from '../store';
import { SelectField } from '../ui/select-field';

export const billingKindsOf = (provider: string | null) =>
  unique(GPU_OFFERS.filter((offer) => provider === null || offer.provider === provider).map((offer) => offer.billing));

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

const ANY_CLOUD = { id: null, name: 'Any cloud (median price)' };
const OWNED = { id: 'own-servers', name: 'Our own servers' };

export function GpusFromField() {
  const { provider } = useScenarioPart('prices');
  const { isChosen } = useScenarioPart('ownership');
  const { dataStaysOnSite } = useScenarioPart('operations');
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
      value={isChosen || dataStaysOnSite ? OWNED.id : provider}
      choices={dataStaysOnSite ? [OWNED] : [ANY_CLOUD, OWNED, ...providerChoices(provider)]}
      hint={dataStaysOnSite && 'Your data must stay on site.'}
      onChange={choose}
    />
  );
}
