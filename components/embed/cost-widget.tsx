'use client';

import { hostingNotice } from '@/lib/wording/hosting-notice';
import { Basis, BillFigures } from '../calculator/bill-figures';
import { Results } from '../calculator/stale';
import { ScenarioField } from '../inputs/scenario-field';
import { usePlan } from '../store';
import { Badge } from '../ui/badge';
import { Notice } from '../ui/notice';
import { Warnings } from '../ui/warnings';
import { Controls, Headline, Reasons } from './parts';

export function CostWidget() {
  const plan = usePlan();
  const { option, confidence } = plan.verdict;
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
            <BillFigures option={option} />
            <p className="text-xs leading-relaxed">
              <Basis option={option} /> How sure of the engine: <Badge term={confidence} />.
            </p>
          </>
        ) : (
          <Reasons />
        )}
        <Warnings option={option} />
        {notice && <Notice>{notice}</Notice>}
      </Results>
    </>
  );
}
