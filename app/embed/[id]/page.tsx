import type { Metadata } from 'next';
import { headers } from 'next/headers';
import { notFound } from 'next/navigation';
import { SizedFrame } from '@/components/embed/sized-frame';
import { WidgetView } from '@/components/embed/widget-view';
import { settingsIn, tokenIn } from '@/lib/link/address';
import { themeNamed, WIDGETS } from '@/lib/link/embed/widgets';
import { linkMetadata } from '@/server/link-metadata';
import { openingFor, queryOf, type SearchParams, tokenOf } from '@/server/open-link';
import { configuredPublicUrl, publicUrlFor } from '@/server/public-url';

interface Props {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}

async function widgetIn(params: Props['params']) {
  const { id } = await params;
  return WIDGETS.find((widget) => widget.id === id) ?? notFound();
}

export async function generateMetadata({ params, searchParams }: Props): Promise<Metadata> {
  const { id } = await widgetIn(params);
  return linkMetadata(new URL(`/embed/${id}`, publicUrlFor(await headers())), await tokenOf(searchParams));
}

export default async function WidgetPage({ params, searchParams }: Props) {
  const widget = await widgetIn(params);
  const query = await queryOf(searchParams);
  const token = tokenIn(query);
  return (
    <SizedFrame theme={themeNamed(settingsIn(query).get('theme'))}>
      <WidgetView widget={widget} token={token} opening={openingFor(token)} publicUrl={configuredPublicUrl()} />
    </SizedFrame>
  );
}
