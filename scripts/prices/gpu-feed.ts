import { z } from 'zod';
import { unique } from '@/lib/base/collections';
import { InputError } from '@/lib/base/input-error';
import type { BillingKind } from '@/lib/catalog/billing';
import { GPUS } from '@/lib/catalog/catalog';
import { type PriceList, priceListSchema } from '@/lib/catalog/price-schema';
import { numberWithin } from '@/lib/scenario/field-schemas';
import { LIMITS } from '@/lib/scenario/limits';

type Offer = PriceList['offers'][number];

// The feed's schema grows, so unknown fields pass and an offer that cannot be read is left out.
const feedSchema = z.object({ date: z.iso.date(), offers: z.array(z.unknown()) });
const offerSchema = z.object({
  provider: z.string(),
  gpu: z.string(),
  kind: z.string(),
  usd_hr: numberWithin(LIMITS.gpuHourUsd),
  min_gpus: numberWithin(LIMITS.gpusPerMachine).nullish(),
  instance: z.string().nullish(),
  region: z.string().nullish(),
});

/** Serverless is absent: it is not billed by the hour that a machine is held. */
const BILLING_BY_KIND = new Map<string, BillingKind>([
  ['on-demand', 'on-demand'],
  ['secure', 'on-demand'],
  ['spot', 'spot'],
  ['reserved', 'reserved'],
  ['community', 'marketplace'],
  ['marketplace', 'marketplace'],
]);

const GPU_BY_LABEL = new Map([...GPUS.map(({ id }) => [id, id] as const), ['rtx-pro-6000-server', 'rtx-pro-6000']]);

const isSameGoods = (a: Offer, b: Offer): boolean => a.provider === b.provider && a.gpu === b.gpu;

/** The feed often leaves the size of a machine out, so the sizes that the list already has are kept. */
function knownSizes(listed: readonly Offer[], offer: Offer): (number | undefined)[] {
  const sizes = unique(listed.flatMap((other) => (isSameGoods(other, offer) && other.gpusPerMachine) || []));
  return sizes.length > 0 ? sizes : [undefined];
}

/**
 * The offers of the providers that `current` follows and of `addedProviders`, and what was left out.
 * A price from another source stays until the feed has its own.
 */
export function readGpuFeed(feed: unknown, current: PriceList, addedProviders: readonly string[] = []) {
  const parsed = feedSchema.safeParse(feed);
  if (!parsed.success) throw new InputError('it does not hold a date and a list of offers');
  const fromFeed = current.offers.filter(({ source }) => !source);
  const followed = new Set([...fromFeed.map(({ provider }) => provider), ...addedProviders]);
  const rows = parsed.data.offers.flatMap((row) => offerSchema.safeParse(row).data ?? []);
  const offers: Offer[] = [];
  const unknownLabels: string[] = [];
  for (const row of rows.filter(({ provider }) => followed.has(provider))) {
    // A bare "h100" may be any of three cards. It counts only where the list already says which this provider means.
    const known = fromFeed.find(({ provider, feedLabel }) => provider === row.provider && feedLabel === row.gpu);
    const gpu = known?.gpu ?? GPU_BY_LABEL.get(row.gpu);
    const billing = BILLING_BY_KIND.get(row.kind);
    if (!gpu) unknownLabels.push(row.gpu);
    if (!gpu || !billing) continue;
    const offer = {
      provider: row.provider,
      instance: row.instance || undefined,
      gpu,
      region: row.region || undefined,
      billing,
      usdPerGpuHour: Number(row.usd_hr.toFixed(6)),
      feedLabel: row.gpu,
      note: known?.note,
    };
    const sizes = row.min_gpus ? [row.min_gpus] : knownSizes(fromFeed, offer);
    offers.push(...sizes.map((gpusPerMachine) => ({ ...offer, gpusPerMachine })));
  }
  const isInFeed = (other: Offer) =>
    offers.some(
      (offer) =>
        isSameGoods(offer, other) &&
        offer.billing === other.billing &&
        (offer.gpusPerMachine ?? other.gpusPerMachine) === other.gpusPerMachine,
    );
  offers.push(...current.offers.filter((offer) => offer.source && !isInFeed(offer)));
  const { name, url, licence } = current.source;
  return {
    list: priceListSchema.parse({ date: parsed.data.date, source: { name, url, licence }, offers }),
    leftOut: {
      unreadable: parsed.data.offers.length - rows.length,
      providers: unique(rows.map(({ provider }) => provider).filter((provider) => !followed.has(provider))),
      labels: unique(unknownLabels),
    },
  };
}
