'use client';

import { useRouter } from 'next/navigation';
import { startTransition, useOptimistic } from 'react';
import { formatList } from '@/lib/base/format';
import { LIMITS } from '@/lib/scenario/limits';
import { Notice } from '../ui/notice';
import { NumberField } from '../ui/number-field';
import { type Choice, SelectField } from '../ui/select-field';
import { CurveViews } from './curve-views';
import type { View } from './view';

interface Props {
  /** The models that have curves. */
  models: Choice<string>[];
  model: string;
  view: View;
  loads: { from: number | null; to: number | null };
}

/** The address holds the view, and the server sends only its curves. */
export function Explorer({ models, model, view, loads }: Props) {
  const router = useRouter();
  const [shown, show] = useOptimistic({
    model,
    loads,
    chosen: Object.fromEntries(view.filters.map(({ key, value }) => [key, value])),
  });

  function go(next: typeof shown, how: 'push' | 'replace', latest = 'engine') {
    const query = new URLSearchParams({ model: next.model });
    if (latest in next.chosen) query.set(latest, next.chosen[latest] ?? '');
    for (const [key, value] of Object.entries({ ...next.chosen, ...next.loads })) if (value) query.set(key, `${value}`);
    startTransition(() => {
      show(next);
      router[how](`?${query}`, { scroll: false });
    });
  }

  const { from, to } = shown.loads;
  const curves = view.curves
    .map((curve) => ({
      ...curve,
      points: curve.points.filter(({ concurrency }) => concurrency >= (from ?? 0) && concurrency <= (to ?? Infinity)),
    }))
    .filter(({ points }) => points.length > 0);

  return (
    <>
      <section aria-label="Filters" className="card grid grid-cols-2 gap-3 p-4 md:grid-cols-6">
        <div className="col-span-2">
          <SelectField
            label="Model"
            value={shown.model}
            choices={models}
            onChange={(id) => go({ model: id, chosen: {}, loads: { from: null, to: null } }, 'push')}
          />
        </div>
        {view.filters.map(({ key, label, choices }) => (
          <SelectField
            key={key}
            label={label}
            value={shown.chosen[key] ?? ''}
            choices={[{ id: '', name: 'All' }, ...choices]}
            onChange={(id) => go({ ...shown, chosen: { ...shown.chosen, [key]: id } }, 'push', key)}
          />
        ))}
        {(['from', 'to'] as const).map((end) => (
          <NumberField
            key={end}
            label={end === 'from' ? 'Lowest concurrency' : 'Highest concurrency'}
            value={shown.loads[end]}
            limit={LIMITS.concurrency}
            whenEmpty="any"
            onChange={(value: number | null) => go({ ...shown, loads: { ...shown.loads, [end]: value } }, 'replace')}
          />
        ))}
      </section>
      {view.cleared.length > 0 && (
        <Notice>{`Nobody measured that combination, so we set ${formatList(view.cleared)} to All.`}</Notice>
      )}
      {curves.length > 0 ? (
        <CurveViews curves={curves} unlisted={view.matches - view.curves.length} />
      ) : (
        <Notice>None of these curves has a point in that range of concurrency.</Notice>
      )}
    </>
  );
}
