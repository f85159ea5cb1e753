import { RULES } from '@/lib/advice/decision-table';
import type { Verdict } from '@/lib/advice/verdict';
import type { Rule } from '@/lib/catalog/schema';
import { usePlan } from '../store';

function statusOf(rule: Rule, verdict: Verdict): string | null {
  if (verdict.rule === rule) return 'Chose the engine';
  if (!verdict.matchingRules.includes(rule)) return null;
  if (verdict.engine === null) return 'Matches';
  if (rule.engines.includes(verdict.engine)) return 'Matches, and agrees';
  return verdict.tieBreak === null ? 'Matches, but another engine is cheaper' : 'Matches, but did not decide';
}

/** All the rules of thumb in order, with those that match marked. */
export function DecisionTable() {
  const { verdict } = usePlan();
  return (
    <ol className="divide-y divide-line text-xs">
      {RULES.map((rule) => {
        const status = statusOf(rule, verdict);
        return (
          <li
            key={rule.id}
            className={`-mx-2 grid gap-x-4 px-2 py-1.5 min-[36rem]:grid-cols-[2fr_3fr] ${status ? 'bg-sunken' : 'text-muted'}`}
          >
            <p>
              {rule.situation}
              {status && <strong className="block font-semibold">{status}</strong>}
            </p>
            <p>
              <span className="font-semibold">{rule.advice}.</span> {rule.reason}
            </p>
          </li>
        );
      })}
    </ol>
  );
}
