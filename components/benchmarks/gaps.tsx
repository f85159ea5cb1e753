import { formatList, formatNumber } from '@/lib/base/format';
import { ENGINES, GPUS, MODELS } from '@/lib/catalog/catalog';
import type { Curve } from '@/lib/catalog/schema';
import { Section } from '../ui/section';

/** Worked out from the data, so that it cannot fall behind it. */
export function Gaps({ curves }: { curves: readonly Curve[] }) {
  const points = curves.flatMap((curve) => curve.points);
  const missing = (rows: readonly { id: string; name: string }[], among: readonly Curve[], key: 'model' | 'gpu') =>
    formatList(rows.filter(({ id }) => !among.some((curve) => curve[key] === id)).map(({ name }) => name));
  const measuredModels = MODELS.filter(({ id }) => curves.some(({ model }) => model === id));
  const share = (statistic: 'p50' | 'p95' | 'p99') =>
    formatNumber(points.filter(({ ttftMs }) => ttftMs?.[statistic]).length);
  const gaps = [
    ['Models without benchmarks', missing(MODELS, curves, 'model')],
    ['GPUs without benchmarks', missing(GPUS, curves, 'gpu')],
    ...ENGINES.filter(({ ownCurvesOnly }) => !ownCurvesOnly).map(({ id, name }) => [
      `Other models never run on ${name}`,
      missing(
        measuredModels,
        curves.filter(({ engine }) => engine === id),
        'model',
      ),
    ]),
    [
      'Tail latency',
      `Of ${formatNumber(points.length)} points, ${share('p50')} give the median TTFT, ${share('p99')} its p99 and ${share('p95')} its p95`,
    ],
    [
      'Long prompts',
      `None is longer than ${formatNumber(Math.max(...curves.map(({ inputTokens }) => inputTokens)))} tokens`,
    ],
    [
      'Real traffic',
      'Runs hold concurrency fixed, or send all requests at once. None has bursty arrivals or LoRA adapters',
    ],
    ['Build and load times', 'Timed once, for a 70B model on an H100'],
  ];
  return (
    <Section id="not-measured" title="What was not measured">
      <dl className="divide-y divide-line text-xs">
        {gaps.map(
          ([title, text]) =>
            text && (
              <div key={title} className="grid gap-x-4 py-1.5 sm:grid-cols-[16rem_1fr]">
                <dt className="font-medium">{title}</dt>
                <dd className="text-muted">{text}.</dd>
              </div>
            ),
        )}
      </dl>
    </Section>
  );
}
