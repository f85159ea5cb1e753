import { holdsRequests } from '../cost/api-price';
import { closedOfferOf } from '../cost/closed-price';
import type { Plan } from '../plan/plan';
import type { Prices } from '../scenario/prices';
import { type ApiBill, apiBillOf, type Obstacle } from './hosted';

// What a team would buy in place of an open model. These are prices alone, and no way is ranked against them.

export interface ClosedBill extends ApiBill {
  offer: NonNullable<Prices['listedClosed']>;
  ruledOutBy: Obstacle | null;
}

/** The same tokens on the closed model that the scenario names. */
export function closedBillOf(plan: Plan): ClosedBill | null {
  const { scenario } = plan;
  const offer = closedOfferOf(scenario.prices);
  if (!offer) return null;
  const tooShort = holdsRequests(offer, scenario) ? null : 'context-too-short';
  return {
    ...apiBillOf(offer, plan),
    offer,
    ruledOutBy: scenario.operations.dataStaysOnSite ? 'on-site-data' : tooShort,
  };
}

export interface SeatBill {
  seats: number;
  usdPerSeat: number;
  monthlyUsd: number;
  ruledOutBy: Obstacle | null;
}

/** Null without a seat price, or unless the traffic is a head count. */
export function seatBillOf({ scenario: { prices, traffic, operations } }: Plan): SeatBill | null {
  const [seats, usdPerSeat] = [traffic.people?.count, prices.seatUsdPerMonth];
  if (!seats || usdPerSeat === null) return null;
  const ruledOutBy = operations.dataStaysOnSite ? 'on-site-data' : null;
  return { seats, usdPerSeat, monthlyUsd: seats * usdPerSeat, ruledOutBy };
}
