import type { Metadata } from 'next';
import { headers } from 'next/headers';
import { Calculator } from '@/components/calculator/calculator';
import { LinkedScenario } from '@/components/share/linked-scenario';
import { linkMetadata } from '@/server/link-metadata';
import { firstOf, openingFor, type SearchParams } from '@/server/open-link';
import { configuredPublicUrl, publicUrlFor } from '@/server/public-url';

interface Props {
  searchParams: SearchParams;
}

export async function generateMetadata({ searchParams }: Props): Promise<Metadata> {
  return linkMetadata(new URL(publicUrlFor(await headers())), firstOf((await searchParams).s));
}

export default async function CalculatorPage({ searchParams }: Props) {
  return (
    <LinkedScenario opening={openingFor(firstOf((await searchParams).s))} publicUrl={configuredPublicUrl()}>
      <Calculator />
    </LinkedScenario>
  );
}
