import type { Metadata } from 'next';
import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { SizedFrame } from '@/components/embed/sized-frame';
import { WidgetView } from '@/components/embed/widget-view';
import { LinkedScenario } from '@/components/share/linked-scenario';
import { themeNamed, type Widget, widgetById } from '@/lib/link/embed/widgets';
import { linkMetadata } from '@/server/link-metadata';
import { firstOf, openingFor, type SearchParams } from '@/server/open-link';
import { configuredPublicUrl, publicUrlFor } from '@/server/public-url';

// Each widget has a route of its own, so that a post loads that widget's code alone.

export interface RouteProps {
  searchParams: SearchParams;
}

export function widgetMetadata(id: Widget['id']) {
  return async ({ searchParams }: RouteProps): Promise<Metadata> =>
    linkMetadata(new URL(`/embed/${id}`, publicUrlFor(await headers())), firstOf((await searchParams).s));
}

export async function WidgetPage({
  id,
  searchParams,
  children,
}: RouteProps & { id: Widget['id']; children: ReactNode }) {
  const { s, theme } = await searchParams;
  const token = firstOf(s);
  return (
    <SizedFrame theme={themeNamed(firstOf(theme))}>
      <LinkedScenario opening={openingFor(token)} publicUrl={configuredPublicUrl()} isFramed>
        <WidgetView widget={widgetById(id)} token={token}>
          {children}
        </WidgetView>
      </LinkedScenario>
    </SizedFrame>
  );
}
