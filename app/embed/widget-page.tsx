import type { Metadata } from 'next';
import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { SizedFrame } from '@/components/embed/sized-frame';
import { WidgetView } from '@/components/embed/widget-view';
import { LinkedScenario } from '@/components/share/linked-scenario';
import { parameterIn, tokenIn } from '@/lib/link/address';
import { themeNamed, type Widget, widgetById } from '@/lib/link/embed/widgets';
import { linkMetadata } from '@/server/link-metadata';
import { openingFor, queryOf, type SearchParams, tokenOf } from '@/server/open-link';
import { configuredPublicUrl, publicUrlFor } from '@/server/public-url';

// Each widget has a route of its own, so that a post loads that widget's code alone.

export interface RouteProps {
  searchParams: SearchParams;
}

export function widgetMetadata(id: Widget['id']) {
  return async ({ searchParams }: RouteProps): Promise<Metadata> =>
    linkMetadata(new URL(`/embed/${id}`, publicUrlFor(await headers())), await tokenOf(searchParams));
}

export async function WidgetPage({
  id,
  searchParams,
  children,
}: RouteProps & { id: Widget['id']; children: ReactNode }) {
  const query = await queryOf(searchParams);
  const token = tokenIn(query);
  return (
    <SizedFrame theme={themeNamed(parameterIn(query, 'theme'))}>
      <LinkedScenario opening={openingFor(token)} publicUrl={configuredPublicUrl()} isFramed>
        <WidgetView widget={widgetById(id)} token={token}>
          {children}
        </WidgetView>
      </LinkedScenario>
    </SizedFrame>
  );
}
