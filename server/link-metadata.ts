import type { Metadata } from 'next';
import { IMAGE_SIZE, imageUrl, oEmbedUrl } from '@/lib/link/embed/addresses';
import { altTextOf } from '@/lib/link/embed/picture';
import { WIDGETS, widgetAt } from '@/lib/link/embed/widgets';
import { ABOUT, describePlan, titleOf } from '@/lib/wording/summary';
import { openingFor, planOfLink } from './open-link';

/** How a page unfurls. `address` is its public one, without the query. */
export function linkMetadata(address: URL, token: string | null): Metadata {
  const opening = token === null ? null : openingFor(token);
  if (opening?.state === 'refused') return { title: 'This link cannot be opened', robots: 'noindex' };

  const plan = opening?.state === 'open' ? planOfLink(opening.link) : null;
  const title = plan ? titleOf(plan) : 'Tokenbill';
  const description = plan ? describePlan(plan) : ABOUT;
  const page = token === null ? address.href : `${address.href}?${new URLSearchParams({ s: token })}`;
  const widget = widgetAt(address) ?? WIDGETS[0];
  const image = {
    url: imageUrl(address.origin, plan && token, widget),
    ...IMAGE_SIZE,
    alt: plan ? altTextOf(plan, widget) : title,
  };
  const isServerBlind = opening?.state === 'in-fragment';
  return {
    title: plan ? title : { absolute: title },
    description,
    openGraph: { siteName: 'Tokenbill', type: 'website', title, description, images: [image] },
    twitter: { card: 'summary_large_image' },
    alternates: isServerBlind ? undefined : { types: { 'application/json+oembed': oEmbedUrl(address.origin, page) } },
  };
}
