import { findingsOf, isUrgent, leadingFindingOf } from '@/lib/analysis/findings';
import { describeFinding, evidenceTitleOf } from '@/lib/wording/findings';
import { usePlan } from '../store';
import { Fold } from '../ui/fold';
import { Notice } from '../ui/notice';
import { onDemand } from '../ui/on-demand';
import { FindingText, Savings } from './offers';

const Caveats = onDemand(() => import('./caveats').then((module) => module.Caveats));

export function LeadingFinding() {
  const finding = leadingFindingOf(usePlan());
  return (
    finding && (
      <p data-leading-finding className="lags leading-relaxed">
        <FindingText finding={finding} />
      </p>
    )
  );
}

export function FinePrint() {
  const plan = usePlan();
  const { option } = plan.verdict;
  const findings = findingsOf(plan);
  const folded = findings.filter((finding) => !isUrgent(finding) && finding !== leadingFindingOf(plan));
  return (
    <>
      {findings.filter(isUrgent).map((finding) => (
        <Notice key={describeFinding(finding, plan)} tone="warning">
          <FindingText finding={finding} />
        </Notice>
      ))}
      <Savings />
      {option && (
        <Fold title={evidenceTitleOf(folded.length)} className="lags -mb-3 border-t border-line">
          <Caveats option={option} findings={folded} />
        </Fold>
      )}
    </>
  );
}
