import { usePlan } from '../store';
import { JumpLink } from '../ui/jump-link';

/** The page's contents, which stay in sight as it scrolls. */
export function SectionLinks() {
  const { verdict } = usePlan();
  const sections = [
    { id: 'verdict', name: 'Verdict' },
    { id: 'compile-tax', name: 'Compile tax' },
    { id: 'options', name: 'Every set-up' },
    verdict.option && { id: 'charts', name: 'Charts' },
    { id: 'hosting', name: 'Rent, own or API' },
    { id: 'existing', name: 'GPUs you have' },
    { id: 'memory', name: 'Memory' },
    { id: 'own', name: 'Probe or import' },
    { id: 'rules', name: 'Rules of thumb' },
    verdict.option && { id: 'working', name: 'Launch' },
  ].filter((section) => section !== null);
  return (
    <nav aria-label="On this page" className="sticky top-0 z-10 -mt-3 mb-0 bg-page print:hidden">
      <div className="scroller flex justify-between py-1.5">
        {sections.map(({ id, name }) => (
          <JumpLink
            key={id}
            to={id}
            className="shrink-0 rounded-md px-2 py-1.5 text-xs font-medium text-accent -outline-offset-2 hover:bg-surface"
          >
            {name}
          </JumpLink>
        ))}
      </div>
    </nav>
  );
}
