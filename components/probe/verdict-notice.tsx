import { useMemo } from 'react';
import { moneyIn } from '@/lib/base/money';
import type { Plan } from '@/lib/plan/plan';
import { curveToApply, findingNow, testsVerdict } from '@/lib/probe/check/finding';
import { describeStanding } from '@/lib/probe/check/wording';
import { curveOfResult } from '@/lib/probe/to-curve';
import { isInScenario } from '@/lib/probe/to-scenario';
import { describeMissedSweep } from '@/lib/probe/wording';
import { usePlan } from '../store';
import { Notice } from '../ui/notice';
import { type KeptResult, useKeptResults } from './kept-results';
import { useRunningProbe } from './running-probe';
import { UseResult } from './use-result';

/** Null unless a result passes or fails the plan's own replica. */
function standingOf(kept: KeptResult, plan: Plan) {
  const { result } = kept;
  if (kept.kind === 'sweep') {
    const curve = curveOfResult(result, kept.deployment);
    const isMiss = result.runs.every(({ meetsTarget }) => meetsTarget === false);
    const text = curve && isMiss && testsVerdict(result, kept.deployment, plan) && describeMissedSweep(result);
    return text ? { text, curve, holds: false } : null;
  }
  const finding = findingNow(result, kept.finding, plan);
  const text = finding && describeStanding(result, finding, moneyIn(plan.scenario.currency));
  return text ? { text, curve: curveToApply(result, finding), holds: finding.outcome.kind === 'holds' } : null;
}

/** What the newest probe of this plan found, until the scenario takes it in. */
export function VerdictNotice() {
  const plan = usePlan();
  const results = useKeptResults(({ results }) => results);
  const runningId = useRunningProbe(({ progress, resultId }) => progress && resultId);
  const standing = useMemo(() => {
    for (const kept of results) {
      const found = kept.id !== runningId && standingOf(kept, plan);
      if (found) return found.curve && isInScenario(found.curve, plan.scenario) ? null : found;
    }
    return null;
  }, [results, runningId, plan]);
  return (
    standing && (
      <div data-probe-standing className="space-y-2">
        <Notice tone={standing.holds ? 'info' : 'warning'}>{standing.text}</Notice>
        {standing.curve && !standing.holds && <UseResult curve={standing.curve} />}
      </div>
    )
  );
}
