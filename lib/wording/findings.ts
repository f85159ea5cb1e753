import type { Finding } from '../analysis/findings';
import type { Disuse } from '../analysis/own-curve-use';
import { formatCount, formatList, formatNumber } from '../base/format';
import { type Money, moneyIn } from '../base/money';
import { engineById } from '../catalog/catalog';
import { precisionName } from '../catalog/precision';
import { type Exclusion, LEAST_SELLERS } from '../options/eligibility';
import type { Option } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { describePair } from './confidence';
import { hostingNotice } from './hosting-notice';
import { describeChoice, describeTotal } from './option';
import { describeRuledOut } from './reasons';
import { describeTuning } from './tuning';

export const EXCLUSIONS: Record<Exclusion, string> = {
  'not-your-run': 'your own runs set the bill',
  'gpu-never-run': 'that GPU has no published run',
  'few-sellers': `fewer than ${LEAST_SELLERS} providers rent that GPU on demand`,
  'model-never-run-on-amd': 'this model was never run on that many AMD GPUs',
};

const DISUSES: Record<Exclude<Disuse['kind'], 'ruled-out'>, string> = {
  'other-model': 'It is for another model.',
  'other-precision': 'It is for another precision.',
  'source-pinned': 'A source is pinned.',
  'engine-off': 'Its engine is switched off.',
  'gpu-off': 'Its GPU is switched off.',
  unpriced: 'Its GPU has no price.',
  superseded: 'Another curve of yours for the same set-up is newer, fuller or nearer to your request shape.',
};

export function describeDisuse(why: Disuse): string {
  if (why.kind !== 'ruled-out') return DISUSES[why.kind];
  const reason = describeRuledOut(why.ruledOut);
  return why.ruledOut.code === 'target-missed' ? `It misses your target. ${reason}` : reason;
}

type EndOfRange = Extract<Finding, { kind: 'may-take-less' | 'may-take-more' }>;

function describeEndOfRange(end: EndOfRange, money: Money): string {
  const { isBatch, billedGpus, totalUsd } = end.bill;
  const gpus = formatCount(billedGpus, 'GPU');
  const advice = isBatch ? 'Time a sample first.' : 'Measure one replica first.';
  if (end.kind === 'may-take-less') {
    const cost = `≈${money.rough(totalUsd)}`;
    return `${isBatch ? `It may finish sooner, for ${cost}` : `${gpus} may be enough, at ${cost}`}. ${advice}`;
  }
  const need = end.moveTo ? `have to move to ${formatNumber(billedGpus)} × ${end.moveTo.name}` : `need ${gpus}`;
  const risk = isBatch ? 'It may run slower than expected' : `If it runs slow you may ${need}`;
  return `${risk}, which the figure to budget allows for. ${advice}`;
}

export function describeFinding(finding: Finding, plan: Plan): string {
  const { scenario } = plan;
  const money = moneyIn(scenario.currency);
  const offer = (option: Option) => `${describeChoice(option)} (${describeTotal(option, money)}, ${option.evidence})`;
  switch (finding.kind) {
    case 'precision-lowered':
      return `The model fits on none of these GPUs in ${precisionName(finding.from)}, so this is priced in ${precisionName(scenario.precision)}.`;
    case 'own-curve-unused':
      return `Your own ${engineById(finding.curve.engine).name} curve is not used. ${describeDisuse(finding.why)}`;
    case 'own-curve-missed':
      return `Your own curve misses your target even at its lowest load, ${formatCount(finding.leastConcurrency, 'concurrent request')}. This bill assumes that a lighter load meets it.`;
    case 'last-resort':
      return `Treat this with care: ${EXCLUSIONS[finding.why]}. No safer set-up has a price and meets your limits.`;
    case 'spare-gpus':
      return `You pay for ${formatNumber(finding.billedGpus)} GPUs, because they come in whole machines.`;
    case 'sweep-extended':
      return `The measurements ${finding.isUpward ? 'stop' : 'start'} at ${formatNumber(finding.fromConcurrency)} concurrent requests, ${finding.isUpward ? 'short of' : 'past'} your limits. The physical model extends them.`;
    case 'sweep-stops':
      return `Your measurements stop at ${formatNumber(finding.atConcurrency)} concurrent requests, short of your limits, so the bill may be too high.`;
    case 'ttft-estimated':
      return `The p${scenario.target.ttftPercentile} TTFT was not measured. It is estimated from the other statistics.`;
    case 'tuning-matters':
      return describeTuning(finding.tuning, money);
    case 'first-wave':
      return `With steady traffic the bill would be ${describeTotal(finding.steady, money)}: a benchmark's p${scenario.target.ttftPercentile} TTFT mostly shows its start, when all clients send at once.`;
    case 'may-take-less':
    case 'may-take-more':
      return describeEndOfRange(finding, money);
    case 'may-miss-target':
      return 'If it is slower than expected, no number of these replicas meets your target. Measure one before you commit.';
    case 'hosted-cheaper':
    case 'hosted-withdrawn':
      return hostingNotice(plan) ?? '';
    case 'measured-alternative':
      return `${offer(finding.option)} rests on a measured run, so its bill is more certain.`;
    case 'worth-a-probe':
      return `Worth measuring, because published runs look cheaper than yours: ${formatList(finding.options.map(offer))}.`;
    case 'cheaper-cannot-win':
      return `${offer(finding.option)} looks cheaper, but ${EXCLUSIONS[finding.why]}.`;
    case 'source-disagrees':
      return `Another source ranked the engines differently (${describePair(finding.pair)}).`;
    case 'rule-disagrees':
      return `A rule of thumb prefers ${finding.engine.name} (${finding.rule.situation.replace(/^./, (first) => first.toLowerCase())}), but that would cost more.`;
  }
}

/** Of the fold that holds a verdict's evidence and its lesser findings. */
export const evidenceTitleOf = (caveats: number): string =>
  caveats > 0 ? `Evidence and ${formatCount(caveats, 'caveat')}` : 'Evidence';
