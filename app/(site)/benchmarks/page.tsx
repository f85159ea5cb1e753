import type { Metadata } from 'next';
import { Explorer } from '@/components/benchmarks/explorer';
import { Findings } from '@/components/benchmarks/findings';
import { Gaps } from '@/components/benchmarks/gaps';
import { Sources } from '@/components/benchmarks/sources';
import { formatNumber } from '@/lib/base/format';
import { MODELS, SOURCES } from '@/lib/catalog/catalog';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { allCurves, curvesOfModel } from '@/server/benchmarks';

export const metadata: Metadata = { title: 'Benchmarks' };

export default function BenchmarksPage() {
  const curves = allCurves();
  const models = MODELS.filter(({ id }) => curves.some(({ model }) => model === id)).map(({ id, name }) => ({
    id,
    name,
  }));
  return (
    <div className="space-y-3">
      <div className="py-2">
        <h1 className="text-xl font-semibold tracking-tight">Benchmarks</h1>
        <p className="text-muted">
          {formatNumber(curves.length)} curves of {models.length} models from {SOURCES.length} sources, as published.
          Curves from different sources or dates do not rank engines.
        </p>
      </div>
      <Explorer models={models} model={DEFAULT_SCENARIO.model} curves={curvesOfModel(DEFAULT_SCENARIO.model)} />
      <Findings />
      <Gaps curves={curves} />
      <Sources />
    </div>
  );
}
