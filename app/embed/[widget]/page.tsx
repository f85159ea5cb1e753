import type { Metadata } from 'next';
import { headers } from 'next/headers';
import { notFound } from 'next/navigation';
import { SizedFrame } from '@/components/embed/sized-frame';
import { WidgetView } from '@/components/embed/widget-view';
import { LinkedScenario } from '@/components/share/linked-scenario';
import { themeNamed, widgetById } from '@/lib/embed/widgets';
import { linkMetadata } from '@/server/link-metadata';
import { firstOf, openingFor, type SearchParams } from '@/server/open-link';
import { configuredPublicUrl, publicUrlFor } from '@/server/public-url';

interface Props {
  params: Promise<{ widget: string }>;
  searchParams: SearchParams;
}

const widgetIn = async ({ params }: Props) => widgetById((await params).widget) ?? notFound();

export async function generateMetadata(props: Props): Promise<Metadata> {
  const address = new URL(`/embed/${(await widgetIn(props)).id}`, publicUrlFor(await headers()));
  return linkMetadata(address, firstOf((await props.searchParams).s));
}

export default async function WidgetPage(props: Props) {
  const widget = await widgetIn(props);
  const { s, theme } = await props.searchParams;
  const token = firstOf(s);
  return (
    <SizedFrame theme={themeNamed(firstOf(theme))}>
      <LinkedScenario opening={openingFor(token)} publicUrl={configuredPublicUrl()} isFramed>
        <WidgetView widget={widget} token={token} />
      </LinkedScenario>
    </SizedFrame>
  );
}
