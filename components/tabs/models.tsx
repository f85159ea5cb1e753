import { savingsOf, withChange } from '@/lib/analysis/savings';
import { describeChoice, describeTotal } from '@/lib/wording/option';
import { periodOf } from '@/lib/wording/period';
import { catchOf, changeName } from '@/lib/wording/what-ifs';
import { Results } from '../calculator/stale';
import { useMoney, usePlan, useUpdate } from '../store';
import { ModelComparison } from '../traffic/model-comparison';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Section } from '../ui/section';

function SavingsSection() {
  const savings = savingsOf(usePlan());
  const money = useMoney();
  const update = useUpdate();
  return (
    <Section id="savings" title="Ways to run this model for less">
      {savings.length === 0 && (
        <p className="text-xs text-muted">
          Neither a lower precision, speculative decoding nor split prefill is known to lower this bill.
        </p>
      )}
      {savings.map(({ change, option }) => (
        <div key={changeName(change)} className="flex items-center justify-between gap-3 border-t border-line pt-3">
          <p>
            {changeName(change)}: <strong className="font-semibold">{describeTotal(option, money)}</strong>{' '}
            {periodOf(option)}
            <span className="block text-xs text-muted">
              {describeChoice(option)}, <Badge term={option.evidence} />. {catchOf(change)}
            </span>
          </p>
          <Button
            aria-label={`Use ${changeName(change)}`}
            onClick={() => update((scenario) => withChange(scenario, change))}
          >
            Use
          </Button>
        </div>
      ))}
    </Section>
  );
}

export function Models() {
  return (
    <Results>
      <ModelComparison />
      <SavingsSection />
    </Results>
  );
}
