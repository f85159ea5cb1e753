import type { Option } from '@/lib/options/pricing';
import { describeBillRange, describeEvidence } from '@/lib/wording/option-detail';
import { useMoney } from '../store';
import { Term } from '../ui/term';

export function Basis({ option }: { option: Option }) {
  const range = describeBillRange(option, useMoney());
  return (
    <>
      {describeEvidence(option)}
      {range && (
        <>
          {' '}
          <Term id="range">80% range</Term>: <strong className="font-semibold">{range}</strong>.
        </>
      )}
    </>
  );
}
