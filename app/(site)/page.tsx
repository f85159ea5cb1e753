import type { Metadata } from 'next';
import { headers } from 'next/headers';
import { Calculator } from '@/components/calculator/calculator';
import { LinkedScenario } from '@/components/share/linked-scenario';
import { tabNamed } from '@/components/tabs/tab-list';
import { linkMetadata } from '@/server/link-metadata';
import { modelsWithRuns } from '@/server/models-with-runs';
import { firstOf, openingFor, type SearchParams } from '@/server/open-link';
import { configuredPublicUrl, publicUrlFor } from '@/server/public-url';

interface Props {
  searchParams: SearchParams;
}

export async function generateMetadata({ searchParams }: Props): Promise<Metadata> {
  return linkMetadata(new URL(publicUrlFor(await headers())), firstOf((await searchParams).s));
}

export default async function CalculatorPage({ searchParams }: Props) {
  const { s, tab } = await searchParams;
  return (
    <LinkedScenario opening={openingFor(firstOf(s))} publicUrl={configuredPublicUrl()}>
      <Calculator firstTab={tabNamed(firstOf(tab))} modelsWithRuns={modelsWithRuns()} />
    </LinkedScenario>
  );
}
