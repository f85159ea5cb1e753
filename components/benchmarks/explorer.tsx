'use client';

import { useRef, useState } from 'react';
import { unique } from '@/lib/base/collections';
import type { Curve } from '@/lib/catalog/schema';
import { LIMITS } from '@/lib/scenario/limits';
import { fetchCurves } from '../fetch-curves';
import { Notice } from '../ui/notice';
import { NumberField } from '../ui/number-field';
import { type Choice, SelectField } from '../ui/select-field';
import { CurveViews } from './curve-views';
import { FILTERS, matches, openingFilters } from './filters';

interface Props {
  /** The models that have curves. */
  models: Choice<string>[];
  model: string;
  curves: readonly Curve[];
}

const naturally = new Intl.Collator('en', { numeric: true }).compare;

export function Explorer({ models, ...first }: Props) {
  const [{ model, curves }, setLoaded] = useState(first);
  const [chosen, setChosen] = useState(() => openingFilters(first.curves));
  const [load, setLoad] = useState<{ from: number | null; to: number | null }>({ from: null, to: null });
  const [error, setError] = useState<string | null>(null);
  const wanted = useRef(model);

  async function chooseModel(id: string) {
    wanted.current = id;
    try {
      const loaded = await fetchCurves(id);
      if (wanted.current !== id) return;
      setLoaded({ model: id, curves: loaded });
      setChosen(openingFilters(loaded));
      setError(null);
    } catch (fault) {
      setError(`The benchmarks did not load: ${(fault as Error).message}`);
    }
  }

  const shown = curves
    .filter((curve) => matches(curve, chosen))
    .map((curve) => ({
      ...curve,
      points: curve.points.filter(
        ({ concurrency }) => concurrency >= (load.from ?? 0) && concurrency <= (load.to ?? Infinity),
      ),
    }))
    .filter(({ points }) => points.length > 0);

  return (
    <>
      <section aria-label="Filters" className="card grid grid-cols-2 gap-3 p-4 md:grid-cols-5">
        <div className="col-span-2">
          <SelectField label="Model" value={model} choices={models} onChange={chooseModel} />
        </div>
        {FILTERS.map(({ label, read }) => (
          <SelectField<string | null>
            key={label}
            label={label}
            value={chosen[label] ?? null}
            choices={[
              { id: null, name: 'All' },
              ...unique(curves.map(read))
                .sort(naturally)
                .map((id) => ({ id, name: id })),
            ]}
            onChange={(id) => setChosen({ ...chosen, [label]: id })}
          />
        ))}
        {(['from', 'to'] as const).map((end) => (
          <NumberField
            key={end}
            label={`Concurrency ${end}`}
            value={load[end]}
            limit={LIMITS.concurrency}
            whenEmpty="any"
            onChange={(value: number | null) => setLoad({ ...load, [end]: value })}
          />
        ))}
      </section>
      {error && <Notice tone="error">{error}</Notice>}
      {shown.length > 0 ? (
        <CurveViews curves={shown} />
      ) : (
        <Notice>Nobody measured that combination. Set a filter back to All.</Notice>
      )}
    </>
  );
}
