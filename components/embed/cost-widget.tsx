'use client';

import { LIMITS } from '@/lib/scenario/limits';
import { hostingNotice } from '@/lib/wording/hosting-notice';
import { Results } from '../calculator/stale';
import { Basis, BillFigures } from '../calculator/verdict-card';
import { SectionField } from '../inputs/section-field';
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
        <SectionField section="traffic" name="inputTokens" label="Tokens in" term="shape" limit={LIMITS.inputTokens} />
        <SectionField section="traffic" name="outputTokens" label="Tokens out" limit={LIMITS.outputTokens} />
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
