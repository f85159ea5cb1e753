import type { Metadata } from 'next';
import { Explorer } from '@/components/benchmarks/explorer';
import { Findings } from '@/components/benchmarks/findings';
import { Gaps } from '@/components/benchmarks/gaps';
import { Sources } from '@/components/benchmarks/sources';
import { viewOf } from '@/components/benchmarks/view';
import { Notice } from '@/components/ui/notice';
import { formatNumber } from '@/lib/base/format';
import { MODELS, SOURCES } from '@/lib/catalog/catalog';
import { settingsIn } from '@/lib/link/address';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { allCurves, curvesOfModel } from '@/server/benchmarks';
import { queryOf, type SearchParams } from '@/server/open-link';

export const metadata: Metadata = { title: 'Benchmarks' };

export default async function BenchmarksPage({ searchParams }: { searchParams: SearchParams }) {
  const asked = settingsIn(await queryOf(searchParams));
  const curves = allCurves();
  const models = MODELS.filter(({ id }) => curvesOfModel(id).length > 0).map(({ id, name }) => ({ id, name }));
  const model = models.find(({ id }) => id === asked.get('model'))?.id ?? DEFAULT_SCENARIO.model;
  const loadAt = (end: string) => (/^[1-9]\d{0,5}$/.test(asked.get(end) ?? '') ? Number(asked.get(end)) : null);
  const loads = { from: loadAt('from'), to: loadAt('to') };
  return (
    <div className="space-y-3">
      <div className="py-2">
        <h1 className="text-xl font-semibold tracking-tight">Benchmarks</h1>
        <p className="text-muted">
          {formatNumber(curves.length)} published curves from {SOURCES.length} sources. Compare engines only within one
          source and at similar dates. InferenceX™ figures here are Unofficial.
        </p>
      </div>
      {(asked.get('model') ?? model) !== model && (
        <Notice>The model in this link has no benchmarks, so another is shown.</Notice>
      )}
      <Explorer models={models} model={model} view={viewOf(curvesOfModel(model), [...asked], loads)} loads={loads} />
      <Findings />
      <Gaps curves={curves} />
      <Sources />
    </div>
  );
}
