import type { Metadata } from 'next';
import { headers } from 'next/headers';
import { Calculator } from '@/components/calculator/calculator';
import { LinkedScenario } from '@/components/share/linked-scenario';
import { tabNamed } from '@/components/tabs/tab-list';
import { settingsIn } from '@/lib/link/address';
import { linkMetadata } from '@/server/link-metadata';
import { modelsWithRuns } from '@/server/models-with-runs';
import { openingFor, queryOf, type SearchParams, tokenOf } from '@/server/open-link';
import { configuredPublicUrl, publicUrlFor } from '@/server/public-url';

interface Props {
  searchParams: SearchParams;
}

export async function generateMetadata({ searchParams }: Props): Promise<Metadata> {
  return linkMetadata(new URL(publicUrlFor(await headers())), await tokenOf(searchParams));
}

export default async function CalculatorPage({ searchParams }: Props) {
  const tab = settingsIn(await queryOf(searchParams)).get('tab');
  return (
    <LinkedScenario opening={openingFor(await tokenOf(searchParams))} publicUrl={configuredPublicUrl()}>
      <Calculator firstTab={tabNamed(tab)} modelsWithRuns={modelsWithRuns()} />
    </LinkedScenario>
  );
}
