import { RULES } from '@/lib/advice/decision-table';
import type { Verdict } from '@/lib/advice/verdict';
import type { Rule } from '@/lib/catalog/schema';
import { isBarred } from '@/lib/options/context';
import { usePlan } from '../store';

function statusOf(rule: Rule, verdict: Verdict): string | null {
  if (verdict.rule === rule) return 'Chose the engine';
  if (!verdict.matchingRules.includes(rule)) return null;
  if (verdict.engine === null) return 'Matches';
  if (rule.engines.includes(verdict.engine)) return 'Matches, and agrees';
  return verdict.tieBreak === null ? 'Matches, but another engine is cheaper' : 'Matches, but did not decide';
}

/** The rules of thumb in order, with those that match marked. None names an engine that the user excluded. */
export function DecisionTable() {
  const plan = usePlan();
  const considered = plan.engines.filter((engine) => !isBarred(engine, plan));
  return (
    <ol className="divide-y divide-line text-xs">
      {RULES.map((rule) => {
        const named = rule.engines.flatMap((id) => considered.find((engine) => engine.id === id)?.name ?? []);
        if (named.length === 0) return null;
        const isWhole = named.length === rule.engines.length;
        const status = statusOf(rule, plan.verdict);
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
              <span className="font-semibold">{isWhole ? rule.advice : named.join(' or ')}.</span>{' '}
              {isWhole && rule.reason}
            </p>
          </li>
        );
      })}
    </ol>
  );
}
