import defaults from '../../data/ownership.json';
import { HOURS_PER_MONTH } from '../base/units';
import { gpuById } from '../catalog/catalog';
import type { Ownership } from '../scenario/prices';
import type { Scenario } from '../scenario/schema';

const LISTED_USD_PER_GPU: Record<string, number> = defaults.serverUsdPerGpu.byGpu;
const CARD_USD: Record<string, number> = defaults.cardUsd.byGpu;
const ALL_IN_KW: Record<string, number> = defaults.allInKw.byGpu;

// Assumptions, both from one weakly sourced server: eight H100s of $30,000 and 700 W, at $325,000 and 10.2 kW in all.
const SERVER_TO_CARDS_PRICE = 1.35;
const SERVER_TO_CARDS_POWER = 1.82;

export const MONTHS_PER_YEAR = 12;

export type FleetWay = 'rented' | 'owned';

export interface Machine {
  gpus: number;
  usd: number;
  kw: number;
}

/** Rented GPUs stand in someone else's building, so data that must stay on site needs servers of one's own. */
export const chosenWayOf = ({ ownership, operations }: Scenario): FleetWay =>
  ownership.isChosen || operations.dataStaysOnSite ? 'owned' : 'rented';

/** The price and power of one GPU with its share of a server, unless the user gives theirs. */
export function defaultPerGpu(gpu: string, { listed }: Ownership): Ownership['listed'][string] {
  const cardUsd = CARD_USD[gpu];
  const { tdpW } = gpuById(gpu);
  return (
    listed[gpu] ?? {
      usd: LISTED_USD_PER_GPU[gpu] ?? (cardUsd ? Math.round(cardUsd * SERVER_TO_CARDS_PRICE) : null),
      kw: ALL_IN_KW[gpu] ?? (tdpW ? Math.round(tdpW * SERVER_TO_CARDS_POWER) / 1000 : null),
    }
  );
}

export function frozenServers(gpus: readonly string[], ownership: Ownership): Ownership['listed'] {
  return Object.fromEntries(gpus.map((gpu) => [gpu, defaultPerGpu(gpu, ownership)]));
}

/** The user's price, sellers' list prices, or one worked out from the price of a card. */
export function serverPriceSourceOf(gpu: string, ownership: Ownership): 'yours' | 'listed' | 'assumed' {
  if (ownership.serverUsd[gpu]) return 'yours';
  return defaultPerGpu(gpu, ownership).usd === LISTED_USD_PER_GPU[gpu] ? 'listed' : 'assumed';
}

/** A typed price or power is for a server of `gpusPerServer`, and a smaller one takes its share. Null until both are known. */
export function serverOf(gpu: string, ownership: Ownership, gpus = ownership.gpusPerServer): Machine | null {
  const perGpu = defaultPerGpu(gpu, ownership);
  const forServer = (typed: number | undefined, each: number | null) =>
    typed ? (typed * gpus) / ownership.gpusPerServer : each && each * gpus;
  const usd = forServer(ownership.serverUsd[gpu], perGpu.usd);
  const kw = forServer(ownership.serverKw[gpu], perGpu.kw);
  return usd && kw ? { gpus, usd, kw } : null;
}

/** NVIDIA built boards of four up to Hopper. Its later boards, and AMD's, hold eight. */
const LAST_COMPUTE_CAPABILITY_IN_FOURS = 9;

export function smallestServerGpus(gpu: string, { fitsServerToFleet, gpusPerServer }: Ownership): number {
  if (!fitsServerToFleet) return gpusPerServer;
  const { fastLinkGpus, computeCapability = Infinity } = gpuById(gpu);
  if (!fastLinkGpus) return 1;
  // A rack that links more than eight is made of trays of four.
  return computeCapability <= LAST_COMPUTE_CAPABILITY_IN_FOURS || fastLinkGpus > 8 ? 4 : 8;
}

/** What one server costs per month. */
export function serverCosts({ usd, kw }: Machine, terms: Ownership) {
  const months = terms.lifeYears * MONTHS_PER_YEAR;
  const interest = terms.costOfCapital / MONTHS_PER_YEAR;
  // The level payment that repays the purchase, with interest, over its life.
  const capitalUsd = interest === 0 ? usd / months : (usd * interest) / -Math.expm1(-months * Math.log1p(interest));
  const electricityUsd = kw * terms.pue * terms.electricityUsdPerKwh * HOURS_PER_MONTH;
  const rackUsd = kw * terms.rackUsdPerKwMonth;
  const supportUsd = (usd * terms.supportPerYear) / MONTHS_PER_YEAR;
  const runningUsd = electricityUsd + rackUsd + supportUsd;
  return { capitalUsd, electricityUsd, rackUsd, supportUsd, runningUsd, totalUsd: capitalUsd + runningUsd };
}

export const ownedUsdPerGpuHour = (server: Machine, terms: Ownership): number =>
  serverCosts(server, terms).totalUsd / (server.gpus * HOURS_PER_MONTH);
