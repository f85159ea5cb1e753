import { HOSTED_LIST } from '../catalog/hosted-list';
import { cachedShareOf, type Workload } from '../performance/types';
import type { HostedRates, Prices } from '../scenario/prices';
import type { Scenario } from '../scenario/schema';
import { workloadOf } from '../scenario/volume';

export type ListedOffer = NonNullable<Prices['listedHosted']>;
/** Dollars per million tokens. The user's own quote has no provider or date. */
export type HostedOffer = HostedRates & Partial<ListedOffer>;

/** What an API charges for a million output tokens and the input that comes with them. */
export function hostedUsdPerMillionOutput(rates: HostedRates, workload: Workload): number {
  const { inputTokens, outputTokens } = workload;
  const cachedShare = cachedShareOf(workload);
  const inputRate = (1 - cachedShare) * rates.input + cachedShare * (rates.cachedInput ?? rates.input);
  return rates.output + (inputRate * inputTokens) / outputTokens;
}

/** Today's offers for the scenario's model, cheapest first at its request shape. */
export function hostedOffersFor(scenario: Scenario): ListedOffer[] {
  const { model } = scenario;
  const workload = workloadOf(scenario);
  return Object.entries(HOSTED_LIST.offers[model] ?? {})
    .map(([provider, { checked, ...rates }]) => ({ date: HOSTED_LIST.date, model, provider, ...rates }))
    .sort((a, b) => hostedUsdPerMillionOutput(a, workload) - hostedUsdPerMillionOutput(b, workload));
}

/** The chosen provider's offer, else the median one: the more expensive, where two share the middle. */
function listedOfferOf(scenario: Scenario): ListedOffer | null {
  const { listedHosted: carried, hostedProvider: chosen } = scenario.prices;
  if (carried?.model === scenario.model && carried.provider === (chosen ?? carried.provider)) return carried;
  const offers = hostedOffersFor(scenario);
  return (chosen ? offers.find(({ provider }) => provider === chosen) : offers[Math.floor(offers.length / 2)]) ?? null;
}

export const hostedOfferOf = (scenario: Scenario): HostedOffer | null =>
  scenario.prices.hostedUsdPerMillion ?? listedOfferOf(scenario);

/** When the list's source last checked this very price with its provider. Null if that is not known. */
export function checkDateOf({ model = '', provider = '', input, cachedInput, output }: HostedOffer): string | null {
  const listed = HOSTED_LIST.offers[model]?.[provider];
  const isSamePrice = listed?.input === input && listed.cachedInput === cachedInput && listed.output === output;
  return (isSamePrice && listed.checked) || null;
}

/** The provider that the scenario chose, or that its link carries, if it does not offer the model today. */
export function withdrawnProviderOf(scenario: Scenario): string | null {
  if (scenario.prices.hostedUsdPerMillion) return null;
  const named = listedOfferOf(scenario)?.provider ?? scenario.prices.hostedProvider;
  return hostedOffersFor(scenario).some(({ provider }) => provider === named) ? null : named;
}

export const frozenHostedPrice = (scenario: Scenario): Prices['listedHosted'] =>
  scenario.prices.hostedUsdPerMillion && !scenario.prices.hostedProvider ? null : listedOfferOf(scenario);
