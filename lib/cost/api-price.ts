import type { RateCard } from '../catalog/price-schema';
import { cachedShareOf } from '../performance/types';
import type { Scenario } from '../scenario/schema';
import { workloadOf } from '../scenario/volume';

/** Dollars per million tokens, with the conditions on which they hold. */
export type Rates = NonNullable<RateCard['variants']>[number];

export interface ApiRequest {
  /** An ISO date. */
  day: string;
  inputTokens: number;
  isBatch: boolean;
}

/** A tier is a cliff: past it, every token of the request pays the higher rate. */
export function ratesIn({ variants, ...plain }: RateCard, request: ApiRequest): Rates {
  const holds = ({ from = '', aboveInputTokens = 0, isBatch }: Rates) =>
    request.day >= from && request.inputTokens > aboveInputTokens && (request.isBatch || !isBatch);
  return variants?.findLast(holds) ?? plain;
}

/** What an API charges for a scenario's traffic. */
export interface ApiPrice {
  rates: Rates;
  /** For a million output tokens and the input that comes with them. */
  usdPerMillionOutput: number;
  /** Lower only where the traffic is cached and the cached rate is unknown. It is then the price if hits were free. */
  leastUsdPerMillionOutput: number;
}

/** Batch APIs promise an answer within a day, and no sooner. */
const BATCH_WINDOW_HOURS = 24;

/** Lists announce changes of price ahead of time, so an API's price depends on the day. */
export function apiPriceOf(card: RateCard, scenario: Scenario, day: string): ApiPrice {
  const workload = workloadOf(scenario);
  const { inputTokens, outputTokens, historyShare } = workload;
  const isBatch = (scenario.traffic.batch?.deadlineHours ?? 0) >= BATCH_WINDOW_HOURS;
  const rates = ratesIn(card, { day, inputTokens, isBatch });
  // A session stores each turn for the next. A shared prefix is stored so seldom that it does not count.
  const freshRate = (historyShare && rates.cacheWrite) || rates.input;
  const cachedShare = cachedShareOf(workload);
  const priceAt = (cachedRate: number) =>
    rates.output + (((1 - cachedShare) * freshRate + cachedShare * cachedRate) * inputTokens) / outputTokens;
  return {
    rates,
    usdPerMillionOutput: priceAt(rates.cachedInput ?? rates.input),
    leastUsdPerMillionOutput: priceAt(rates.cachedInput ?? 0),
  };
}

export const isUpperBound = (price: ApiPrice): boolean => price.leastUsdPerMillionOutput < price.usdPerMillionOutput;

export const holdsRequests = ({ contextTokens = Infinity }: RateCard, { traffic }: Scenario): boolean =>
  traffic.inputTokens + traffic.outputTokens <= contextTokens;
