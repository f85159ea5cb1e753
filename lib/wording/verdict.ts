import { findingsOf, leadingFindingOf } from '../analysis/findings';
import type { Plan } from '../plan/plan';
import { describeConfidence } from './confidence';
import { describeFinding } from './findings';
import { describeEngines, headlineOf, whyNoVerdict } from './headline';
import { describeSessionLimit } from './traffic';

export interface VerdictText {
  /** "Run vLLM on 2 × H200 SXM". */
  headline: string;
  /** The fact with the most dollars at stake, then how the engines compare. Or why there is no verdict. */
  reasons: string[];
  /** The evidence for the choice of engine. */
  confidence: string;
  /** The other findings, most important first. */
  caveats: string[];
}

export function describeVerdict(plan: Plan): VerdictText {
  const { option } = plan.verdict;
  const leading = leadingFindingOf(plan);
  const sessionLimit = option && describeSessionLimit(option);
  const others = findingsOf(plan).filter((finding) => finding !== leading);
  return {
    headline: headlineOf(plan),
    reasons: option
      ? [...(leading ? [describeFinding(leading, plan)] : []), describeEngines(option, plan)]
      : whyNoVerdict(plan),
    confidence: option ? describeConfidence(option, plan) : '',
    caveats: [...others.map((finding) => describeFinding(finding, plan)), ...(sessionLimit ? [sessionLimit] : [])],
  };
}
