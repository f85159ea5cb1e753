import type { ReactNode } from 'react';
import { findingsOf, isUrgent } from '@/lib/analysis/findings';
import { describeFinding, evidenceTitleOf } from '@/lib/wording/findings';
import { headlineOf } from '@/lib/wording/headline';
import { describeVerdict } from '@/lib/wording/verdict';
import { ScenarioField } from '../inputs/scenario-field';
import { TrafficField } from '../inputs/traffic-field';
import { usePlan } from '../store';
import { ConfidenceBadge } from '../ui/badge';
import { Fold } from '../ui/fold';
import { Notice } from '../ui/notice';
import { Warnings } from '../ui/warnings';

/** The traffic, and a widget's own inputs beside it. They come before the results, so that they never move. */
export function Controls({ children, below }: { children: ReactNode; below?: ReactNode }) {
  return (
    <div className="grid gap-x-4 gap-y-2 border-b border-line pb-3 min-[36rem]:grid-cols-[1fr_2fr]">
      <TrafficField isUnitFixed />
      <div className="grid grid-cols-[repeat(auto-fit,minmax(9.5rem,1fr))] content-start gap-x-3 gap-y-2">
        {children}
      </div>
      {below && <div className="col-span-full *:flex *:flex-wrap *:gap-x-4">{below}</div>}
    </div>
  );
}

/** A batch has a deadline where a service has model changes. */
export function CadenceField() {
  const { batch } = usePlan().scenario.traffic;
  return <ScenarioField path={batch ? 'traffic.batch.deadlineHours' : 'operations.modelChangesPerMonth'} />;
}

export function Headline() {
  return (
    <h2 aria-live="polite" className="text-lg font-semibold tracking-tight">
      {headlineOf(usePlan())}
    </h2>
  );
}

/** What says that the bill is not for what was asked, or not to be trusted. It is never folded away. */
export function Alerts() {
  const plan = usePlan();
  const urgent = findingsOf(plan).filter(isUrgent);
  return (
    <>
      {urgent.map((finding) => (
        <Notice key={describeFinding(finding, plan)} tone="warning">
          {describeFinding(finding, plan)}
        </Notice>
      ))}
      <Warnings option={plan.verdict.option} />
    </>
  );
}

/** The case for the verdict, and how sure it is. */
export function Reasons() {
  const plan = usePlan();
  const { reasons, confidence, caveats } = describeVerdict(plan);
  const folded = [confidence, ...caveats].filter(Boolean);
  return (
    <>
      <p className="leading-relaxed">{reasons.join(' ')}</p>
      {plan.verdict.option && (
        <p className="text-xs">
          Choice of engine: <ConfidenceBadge verdict={plan.verdict} />.
        </p>
      )}
      {folded.length > 0 && (
        <Fold title={evidenceTitleOf(caveats.length)}>
          <ul className="list-disc space-y-1 pl-4 text-xs leading-relaxed">
            {folded.map((sentence) => (
              <li key={sentence}>{sentence}</li>
            ))}
          </ul>
        </Fold>
      )}
    </>
  );
}
