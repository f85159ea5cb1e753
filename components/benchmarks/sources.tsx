import { CITED_SOURCES } from '@/lib/catalog/provenance';
import type { Source } from '@/lib/catalog/schema';
import { Section } from '../ui/section';

function describeUse({ ranksEngines, calibrationOnly }: Pick<Source, 'ranksEngines' | 'calibrationOnly'>): string {
  if (calibrationOnly) return 'Used only to calibrate estimates';
  return ranksEngines ? 'Used to size fleets and compare engines' : 'Used to size fleets, not to compare engines';
}

export function Sources() {
  return (
    <Section id="sources" title="Sources">
      <dl className="divide-y divide-line text-xs">
        {CITED_SOURCES.map(({ id, name, publisher, url, licence, commit, method, caveats, ...source }) => (
          <div key={id} className="grid gap-x-4 py-2 sm:grid-cols-[16rem_1fr]">
            <dt>
              <a className="link font-medium" href={url}>
                {name}
              </a>
              <p className="text-muted">{describeUse(source)}</p>
            </dt>
            <dd className="space-y-0.5">
              <p>{[method, ...caveats].join(' ')}</p>
              <p className="text-muted">
                {[publisher, licence, commit && `commit ${commit}`].filter(Boolean).join(' · ')}
              </p>
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
