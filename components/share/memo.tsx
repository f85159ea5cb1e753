import { formatDate } from '@/lib/base/format';
import { BENCHMARKS_DATE } from '@/lib/link/benchmarks-date';
import { linkTo } from '@/lib/link/link';
import { assumptionsOf } from '@/lib/wording/assumptions';
import { usePinned, usePlan } from '../store';
import { Section } from '../ui/section';
import { Credits } from './credits';
import { usePublicOrigin } from './public-url';

/** Longer than this, nobody types a link from paper. */
const MAX_PRINTED_LINK_LENGTH = 400;

/** What paper needs in place of the inputs. */
export function Memo() {
  const plan = usePlan();
  const link = usePublicOrigin() + linkTo(plan.scenario, usePinned());
  return (
    <div className="hidden print:block">
      <Section title="Assumptions">
        <dl className="columns-2 gap-6 text-xs">
          {Object.entries(assumptionsOf(plan)).map(([name, value]) => (
            <div key={name} className="grid break-inside-avoid grid-cols-[10.5rem_1fr] gap-2 pb-1">
              <dt className="text-muted">{name}</dt>
              <dd className="wrap-anywhere">{value}</dd>
            </div>
          ))}
        </dl>
        <Credits isEveryEngineShown />
        <p className="text-xs wrap-anywhere text-muted">
          Made with Tokenbill, on its benchmark data of {formatDate(BENCHMARKS_DATE)}. To check it or change it:{' '}
          <a className="link" href={link}>
            {link.length > MAX_PRINTED_LINK_LENGTH ? 'open this scenario' : link}
          </a>
        </p>
      </Section>
    </div>
  );
}
