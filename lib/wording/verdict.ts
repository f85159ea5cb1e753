import { findingsOf } from '../analysis/findings';
import type { Plan } from '../plan/plan';
import { describeConfidence } from './confidence';
import { describeFinding } from './findings';
import { headlineOf, reasonsOf } from './headline';
import { hostingNotice } from './hosting-notice';

export interface VerdictText {
  /** "Run vLLM on 2 × H200 SXM". */
  headline: string;
  /** Said when a hosted API would be cheaper. */
  hostingNotice: string | null;
  /** The case for it, most important first. */
  reasons: string[];
  /** How sure it is, and why. */
  confidence: string;
  /** What argues against it. */
  caveats: string[];
}

export function describeVerdict(plan: Plan): VerdictText {
  const { option } = plan.verdict;
  const caveats = findingsOf(plan).map((finding) => describeFinding(finding, plan));
  return {
    headline: headlineOf(plan),
    hostingNotice: option && hostingNotice(plan),
    reasons: reasonsOf(plan),
    confidence: option ? describeConfidence(option, plan) : '',
    caveats,
  };
}
