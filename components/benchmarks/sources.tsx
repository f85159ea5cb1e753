import { SOURCES } from '@/lib/catalog/catalog';
import { Section } from '../ui/section';

export function Sources() {
  return (
    <Section id="sources" title="Sources">
      <dl className="divide-y divide-line text-xs">
        {SOURCES.map(({ id, name, publisher, url, licence, commit, ranksEngines, method, caveats }) => (
          <div key={id} className="grid gap-x-4 py-2 sm:grid-cols-[16rem_1fr]">
            <dt>
              <a className="link font-medium" href={url}>
                {name}
              </a>
              <p className="text-muted">{ranksEngines ? 'May rank engines' : 'Sizes fleets, ranks nothing'}</p>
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
