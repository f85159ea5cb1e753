import { settled } from '../pace';
import { onDemand } from '../ui/on-demand';
import { useKeptResults } from './kept-results';

const VerdictNotice = settled(onDemand(() => import('./verdict-notice').then((module) => module.VerdictNotice)));

/** Only someone who has probed loads the code that reads a result. */
export function ProbeStanding() {
  return useKeptResults(({ results }) => results.length > 0) && <VerdictNotice />;
}
