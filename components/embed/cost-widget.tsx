import { describeEngines } from '@/lib/wording/headline';
import { hostingNotice } from '@/lib/wording/hosting-notice';
import { Results } from '../calculator/stale';
import { ScenarioField } from '../inputs/scenario-field';
import { Bill } from '../share/bill';
import { usePlan } from '../store';
import { ConfidenceBadge } from '../ui/badge';
import { Notice } from '../ui/notice';
import { Alerts, Controls, Headline, Reasons } from './parts';

export function CostWidget() {
  const plan = usePlan();
  const { option } = plan.verdict;
  const notice = hostingNotice(plan);
  return (
    <>
      <Controls>
        <ScenarioField path="traffic.inputTokens" />
        <ScenarioField path="traffic.outputTokens" />
      </Controls>
      <Results>
        <Headline />
        {option ? (
          <>
            <Bill option={option} />
            <p className="text-xs leading-relaxed">
              Choice of engine: <ConfidenceBadge verdict={plan.verdict} />. {describeEngines(option, plan)}
            </p>
          </>
        ) : (
          <Reasons />
        )}
        <Alerts />
        {notice && <Notice>{notice}</Notice>}
      </Results>
    </>
  );
}
