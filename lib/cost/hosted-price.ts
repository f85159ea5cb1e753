import { oncePer } from '../base/cache';
import { groupBy } from '../base/collections';
import { HOSTED_LIST } from '../catalog/hosted-list';
import type { RateCard } from '../catalog/price-schema';
import { modelOf } from '../scenario/model';
import type { Prices } from '../scenario/prices';
import type { Scenario } from '../scenario/schema';
import { apiPriceOf, holdsRequests, isUpperBound } from './api-price';

export type ListedOffer = NonNullable<Prices['listedHosted']>;
/** The user's own quote has no provider or date. */
export type HostedOffer = RateCard & Partial<ListedOffer>;

/** Offers are ranked as of the list's date, so that a scenario makes the same link on any day. */
const listedPriceOf = (offer: ListedOffer, scenario: Scenario) => apiPriceOf(offer, scenario, HOSTED_LIST.date);

/** Today's offers for the scenario's model, cheapest first for its traffic. */
export function hostedOffersFor(scenario: Scenario): ListedOffer[] {
  const { model } = scenario;
  const usdOf = (offer: ListedOffer) => listedPriceOf(offer, scenario).usdPerMillionOutput;
  return Object.entries(HOSTED_LIST.offers[model] ?? {})
    .map(([provider, { checked, ...card }]) => ({ date: HOSTED_LIST.date, model, provider, ...card }))
    .sort((a, b) => usdOf(a) - usdOf(b));
}

/** Where a provider states no context, the model's own is the limit. */
export const isLongEnough = (offer: HostedOffer, scenario: Scenario): boolean =>
  holdsRequests({ contextTokens: modelOf(scenario).maxContextTokens, ...offer }, scenario);

/** 0 is best: an offer that takes the requests, and whose bill for them is known. */
function drawbackOf(offer: ListedOffer, scenario: Scenario): number {
  return isLongEnough(offer, scenario) ? Number(isUpperBound(listedPriceOf(offer, scenario))) : 2;
}

function carriedOfferOf({ model, prices: { listedHosted, hostedProvider } }: Scenario): ListedOffer | null {
  return listedHosted?.model === model && listedHosted.provider === (hostedProvider ?? listedHosted.provider)
    ? listedHosted
    : null;
}

/** The chosen provider's offer, else the median of those that suit the traffic best: the dearer, where two share the middle. */
const listedOfferOf = oncePer((scenario: Scenario): ListedOffer | null => {
  const chosen = scenario.prices.hostedProvider;
  const offers = hostedOffersFor(scenario).filter(({ provider }) => provider === (chosen ?? provider));
  const byDrawback = groupBy(offers, (offer) => drawbackOf(offer, scenario));
  const least = Math.min(...byDrawback.keys());
  const carried = carriedOfferOf(scenario);
  if (carried) {
    // An older link lacks the tiers and limits that go with its price.
    const same = offers.find((offer) => offer.provider === carried.provider && isSameBase(offer, carried));
    const whole = { ...same, ...carried };
    if (chosen || drawbackOf(whole, scenario) <= least) return whole;
  }
  const suited = byDrawback.get(least) ?? [];
  return suited[Math.floor(suited.length / 2)] ?? null;
});

const isSameBase = (a: RateCard, b: RateCard): boolean => a.input === b.input && a.output === b.output;

export const hostedOfferOf = (scenario: Scenario): HostedOffer | null =>
  scenario.prices.hostedUsdPerMillion ?? listedOfferOf(scenario);

/** When the list's source last checked this very price with its provider. Null if that is not known. */
export function checkDateOf(offer: HostedOffer): string | null {
  const listed = HOSTED_LIST.offers[offer.model ?? '']?.[offer.provider ?? ''];
  return (listed && isSameBase(listed, offer) && listed.cachedInput === offer.cachedInput && listed.checked) || null;
}

/** The provider that the scenario chose, or that its link carries, if it does not offer the model today. */
export function withdrawnProviderOf(scenario: Scenario): string | null {
  if (scenario.prices.hostedUsdPerMillion) return null;
  const named = listedOfferOf(scenario)?.provider ?? scenario.prices.hostedProvider;
  return named && !HOSTED_LIST.offers[scenario.model]?.[named] ? named : null;
}

/** A link keeps the offer that it came with, even while the traffic calls for another. */
export function frozenHostedPrice(scenario: Scenario): Prices['listedHosted'] {
  const { hostedUsdPerMillion, hostedProvider } = scenario.prices;
  return hostedUsdPerMillion && !hostedProvider ? null : (carriedOfferOf(scenario) ?? listedOfferOf(scenario));
}
