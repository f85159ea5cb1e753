import type { Metadata } from 'next';
import { headers } from 'next/headers';
import { Calculator } from '@/components/calculator/calculator';
import { LinkedScenario } from '@/components/share/linked-scenario';
import { tabNamed } from '@/components/tabs/tab-list';
import { linkMetadata } from '@/server/link-metadata';
import { modelsWithRuns } from '@/server/models-with-runs';
import { firstOf, openingFor, type SearchParams, tokenOf } from '@/server/open-link';
import { configuredPublicUrl, publicUrlFor } from '@/server/public-url';

interface Props {
  searchParams: SearchParams;
}

export async function generateMetadata({ searchParams }: Props): Promise<Metadata> {
  return linkMetadata(new URL(publicUrlFor(await headers())), await tokenOf(searchParams));
}

export default async function CalculatorPage({ searchParams }: Props) {
  const { tab } = await searchParams;
  return (
    <LinkedScenario opening={openingFor(await tokenOf(searchParams))} publicUrl={configuredPublicUrl()}>
      <Calculator firstTab={tabNamed(firstOf(tab))} modelsWithRuns={modelsWithRuns()} />
    </LinkedScenario>
  );
}
