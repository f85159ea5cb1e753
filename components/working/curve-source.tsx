import { formatDate } from '@/lib/base/format';
import { engineById } from '@/lib/catalog/catalog';
import { precisionName } from '@/lib/catalog/precision';
import { CITED_SOURCES } from '@/lib/catalog/provenance';
import type { Curve } from '@/lib/catalog/schema';
import { isOwn } from '@/lib/performance/choose-curve';
import { describeShape } from '@/lib/wording/option';

function describeConditions(curve: Curve): string {
  const stated = (name: string, value: string | undefined) => `${name} ${value ?? 'unstated'}`;
  return [
    `${engineById(curve.engine).name} ${curve.engineVersion ?? '(version unstated)'}`,
    formatDate(curve.date),
    curve.checkpoint,
    precisionName(curve.precision),
    describeShape(curve),
    curve.expertParallel && curve.expertParallel > 1 && `expert parallel ${curve.expertParallel}`,
    stated('KV cache', curve.kvPrecision && precisionName(curve.kvPrecision)),
    stated('prefix cache', curve.prefixCache),
    stated('speculative decoding', curve.speculative),
    stated('server settings', curve.tuning),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Who measured a curve, how, and what to hold against it. */
export function CurveSource({ curve }: { curve: Curve }) {
  const source = isOwn(curve) ? null : CITED_SOURCES.find(({ id }) => id === curve.source);
  return (
    <div className="space-y-1 text-xs wrap-anywhere">
      <p>
        {source ? (
          <a className="link" href={source.url}>
            {source.publisher}
          </a>
        ) : (
          `Your ${curve.origin} curve`
        )}
        : {describeConditions(curve)}
      </p>
      <p className="text-muted">{[source?.method, ...(source?.caveats ?? []), curve.note].filter(Boolean).join(' ')}</p>
    </div>
  );
}
