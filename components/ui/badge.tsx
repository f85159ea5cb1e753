import type { Verdict } from '@/lib/advice/verdict';
import { confidenceLabelOf } from '@/lib/wording/confidence';
import type { TermId } from './glossary';
import { Term } from './term';

const TONES: Partial<Record<TermId, string>> = { measured: 'text-good', interpolated: 'text-good', clear: 'text-good' };

const NAMES: Partial<Record<TermId, string>> = { clear: 'clear lead', slight: 'slight lead' };

/** A rung of evidence or a level of confidence, which opens to its meaning. */
export function Badge({ term }: { term: TermId }) {
  return (
    <span className={`text-xs font-medium ${TONES[term] ?? 'text-warn'}`}>
      <Term id={term}>{NAMES[term] ?? term}</Term>
    </span>
  );
}

export const ConfidenceBadge = ({ verdict }: { verdict: Verdict }) => <Badge term={confidenceLabelOf(verdict)} />;
