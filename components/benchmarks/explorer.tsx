'use client';

import { useRouter } from 'next/navigation';
import { startTransition, useEffect, useOptimistic } from 'react';
import { formatList } from '@/lib/base/format';
import { LIMITS } from '@/lib/scenario/limits';
import { Notice } from '../ui/notice';
import { NumberField } from '../ui/number-field';
import { type Choice, SelectField } from '../ui/select-field';
import { CurveViews } from './curve-views';
import type { Loads, View } from './view';

interface Props {
  /** The models that have curves. */
  models: Choice<string>[];
  model: string;
  view: View;
  loads: Loads;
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

  // A link to a section adds a history entry that has no state, and Next's router ignores a step back to one.
  useEffect(() => {
    const follow = ({ state }: PopStateEvent) => state ?? router.replace(window.location.href, { scroll: false });
    window.addEventListener('popstate', follow);
    return () => window.removeEventListener('popstate', follow);
  }, [router]);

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
      {view.curves.length > 0 ? (
        <CurveViews curves={view.curves} unlisted={view.matches - view.curves.length} />
      ) : (
        <Notice>None of these curves has a point in that range of concurrency.</Notice>
      )}
    </>
  );
}
