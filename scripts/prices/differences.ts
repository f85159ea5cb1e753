import { groupBy, unique } from '@/lib/base/collections';
import { formatPercent } from '@/lib/base/format';
import type { HostedList, PriceList } from '@/lib/catalog/schema';

/** Prices by a name that says what each one buys. */
export type NamedPrices = Map<string, number>;

/** The feeds have published wrong prices, so a move this large is marked. */
const LARGE_MOVE = 0.25;

export function gpuPricesByName({ offers }: PriceList): NamedPrices {
  const named = groupBy(
    offers,
    (offer) => `${offer.provider} ${offer.gpusPerMachine ?? 1}x ${offer.gpu} ${offer.billing}`,
  );
  return new Map([...named].map(([name, same]) => [name, Math.min(...same.map((offer) => offer.usdPerGpuHour))]));
}

export function hostedPricesByName({ offers }: HostedList): NamedPrices {
  return new Map(
    Object.entries(offers).flatMap(([model, byProvider]) =>
      Object.entries(byProvider).flatMap(([provider, { checked, ...rates }]) =>
        Object.entries(rates).map(([kind, usd]) => [`${provider} ${model} ${kind}`, usd] as const),
      ),
    ),
  );
}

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
