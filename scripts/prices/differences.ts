import { groupBy, unique } from '@/lib/base/collections';
import { formatPercent } from '@/lib/base/format';
import type { ClosedList, HostedList, PriceList, RateCard } from '@/lib/catalog/price-schema';

/** Prices by a name that says what each one buys. */
export type NamedPrices = Map<string, number>;

/** The feeds have published wrong prices, so a move this large is marked. */
const LARGE_MOVE = 0.25;

export function gpuPricesByName({ offers }: PriceList): NamedPrices {
  const named = groupBy(
    offers,
    ({ provider, gpusPerMachine = 1, gpu, billing, termMonths }) =>
      `${provider} ${gpusPerMachine}x ${gpu} ${billing}${termMonths ? ` for ${termMonths} months` : ''}`,
  );
  return new Map([...named].map(([name, same]) => [name, Math.min(...same.map((offer) => offer.usdPerGpuHour))]));
}

const RATE_KINDS = ['input', 'cachedInput', 'cacheWrite', 'output'] as const;

function pricesOn(name: string, card: RateCard): [string, number][] {
  const variants = (card.variants ?? []).map(({ from, isBatch, aboveInputTokens, ...rates }) => ({
    conditions: [isBatch && 'batch', aboveInputTokens && `above ${aboveInputTokens}`, from && `from ${from}`],
    rates,
  }));
  return [{ conditions: [], rates: card }, ...variants].flatMap(({ conditions, rates }) =>
    RATE_KINDS.flatMap((kind): [string, number][] =>
      rates[kind] ? [[[name, kind, ...conditions].filter(Boolean).join(' '), rates[kind]]] : [],
    ),
  );
}

export const hostedPricesByName = ({ offers }: HostedList): NamedPrices =>
  new Map(
    Object.entries(offers).flatMap(([model, byProvider]) =>
      Object.entries(byProvider).flatMap(([provider, card]) => pricesOn(`${provider} ${model}`, card)),
    ),
  );

export const closedPricesByName = ({ models }: ClosedList): NamedPrices =>
  new Map(Object.entries(models).flatMap(([id, card]) => pricesOn(id, card)));

/** One line for each price that was added, removed or changed. */
export function differences(before: NamedPrices, after: NamedPrices): string[] {
  return unique([...before.keys(), ...after.keys()])
    .sort()
    .flatMap((name) => {
      const [was, now] = [before.get(name), after.get(name)];
      if (was === now) return [];
      if (was === undefined) return `+ ${name}: $${now}`;
      if (now === undefined) return `- ${name}: $${was}`;
      const move = now / was - 1;
      const mark = Math.abs(move) >= LARGE_MOVE ? '  <- check' : '';
      return `~ ${name}: $${was} to $${now} (${move > 0 ? '+' : ''}${formatPercent(move)})${mark}`;
    });
}
