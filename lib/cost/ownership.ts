import defaults from '../../data/ownership.json';
import { HOURS_PER_MONTH } from '../base/units';
import { gpuById } from '../catalog/catalog';
import type { Ownership } from '../scenario/prices';

const CARD_USD: Record<string, number> = defaults.cardUsd.byGpu;
const ALL_IN_KW: Record<string, number> = defaults.allInKw.byGpu;

// Assumptions, both from one weakly sourced server: eight H100s of $30,000 and 700 W, at $325,000 and 10.2 kW in all.
const SERVER_TO_CARDS_PRICE = 1.35;
const SERVER_TO_CARDS_POWER = 1.82;

export const MONTHS_PER_YEAR = 12;

export interface Machine {
  gpus: number;
  usd: number;
  kw: number;
}

/** The assumed price and power of one GPU with its share of a server. */
export function assumedPerGpu(gpu: string, { listed }: Ownership): Ownership['listed'][string] {
  const cardUsd = CARD_USD[gpu];
  const { tdpW } = gpuById(gpu);
  return (
    listed[gpu] ?? {
      usd: cardUsd ? Math.round(cardUsd * SERVER_TO_CARDS_PRICE) : null,
      kw: ALL_IN_KW[gpu] ?? (tdpW ? Math.round(tdpW * SERVER_TO_CARDS_POWER) / 1000 : null),
    }
  );
}

export function frozenServers(gpus: readonly string[], ownership: Ownership): Ownership['listed'] {
  return Object.fromEntries(gpus.map((gpu) => [gpu, assumedPerGpu(gpu, ownership)]));
}

/** Null until both its price and its power are known. */
export function serverOf(gpu: string, ownership: Ownership, gpus = ownership.gpusPerServer): Machine | null {
  const assumed = assumedPerGpu(gpu, ownership);
  const usd = ownership.serverUsd[gpu] ?? (assumed.usd && assumed.usd * gpus);
  const kw = ownership.serverKw[gpu] ?? (assumed.kw && assumed.kw * gpus);
  return usd && kw ? { gpus, usd, kw } : null;
}

/** Assumed: GPUs on a shared board come four at a time at the least, and cards come singly. */
const SMALLEST_BOARD_GPUS = 4;
const FASTEST_CARD_LINK_GB_PER_S = 128;

/** The user's own price or power is for a server of the stated size, so it cannot shrink. */
export function smallestServerGpus(gpu: string, ownership: Ownership): number {
  const { fitsServerToFleet, serverUsd, serverKw, gpusPerServer } = ownership;
  if (!fitsServerToFleet || serverUsd[gpu] || serverKw[gpu]) return gpusPerServer;
  return (gpuById(gpu).interconnectGbPerS ?? 0) > FASTEST_CARD_LINK_GB_PER_S ? SMALLEST_BOARD_GPUS : 1;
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
