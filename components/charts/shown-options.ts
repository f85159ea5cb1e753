import { unique } from '@/lib/base/collections';
import type { Option } from '@/lib/options/pricing';
import type { Plan } from '@/lib/plan/plan';
import { describeSource } from '@/lib/wording/option';

/** Few curves at once: an estimate is drawn only if it is the verdict, or if nothing was measured. */
export function shownOptions({ summaries, verdict }: Plan): Option[] {
  const bests = summaries.flatMap(({ best }) => best ?? []);
  const grounded = bests.filter((option) => option.evidence !== 'estimated' || option === verdict.option);
  return grounded.length > 0 ? grounded : bests;
}

export function sourceLine(options: readonly Option[]): string {
  const sources = options.map(({ curve: { basis, evidence } }) =>
    basis ? `${evidence === 'scaled' ? 'scaled from ' : ''}${describeSource(basis)}` : "Tokenbill's estimate",
  );
  return sources.length > 0 ? `Source: ${unique(sources).join('; ')}.` : '';
}
