import { type Comparison, pairsFor } from '../advice/comparison';
import { type Doubt, leadOver } from '../advice/confidence';
import { worthOfMeasuring } from '../analysis/worth-of-measuring';
import { formatList, formatNumber, formatPercent } from '../base/format';
import { moneyIn } from '../base/money';
import { gpuById } from '../catalog/catalog';
import { precisionName } from '../catalog/precision';
import { TIE } from '../cost/staircase';
import { type Pair, pairsIn } from '../options/pairs';
import type { Option } from '../options/pricing';
import { isOwn } from '../performance/choose-curve';
import type { Plan } from '../plan/plan';
import { describeSource } from './option';
import { periodOf } from './period';

/** "InferenceMAX, Oct 2025, on H200 SXM". */
export const describePair = ({ runs: [run] }: Pair): string =>
  `${isOwn(run) ? 'your own runs' : describeSource(run)}, on ${gpuById(run.gpu).name}`;

const DOUBTS: Record<Doubt, (pair: Pair) => string> = {
  'pair-disagrees': () => 'Other runs set this bill, so the evidence disagrees: probe both.',
  'sole-survivor': () => 'It may do better at a load that nobody measured, so probe it.',
  'another-gpu': () => 'Such a lead held on another GPU in only two of three cases, so probe both.',
  'all-at-once': () => 'Those runs sent every request at once, which says nothing of latency.',
  'short-prompts': () => 'Those runs had very short prompts, so probe both on yours.',
  'light-load': ({ span }) =>
    `Those runs stop at ${formatNumber(span?.to)} concurrent requests, far below the planned load.`,
  'within-version-swing': () => 'Results swing up to 15% between versions, so probe both before you commit.',
  'flagged-curve': () => 'One of those runs is faster than the hardware allows, so probe both.',
  'assumed-hours': () => 'The lead rests on assumed engineer hours, so put in your own.',
};

function describeGap({ bill, server }: Option, { rivals: [rival], missedTarget }: Comparison): string {
  if (!rival) return `${formatList(missedTarget.map(({ name }) => name))} missed your target`;
  const isTie = rival.bill.totalUsd <= bill.totalUsd * TIE && bill.totalUsd <= rival.bill.totalUsd * TIE;
  if (isTie) return `${server.engine.name} and ${rival.engine.name} cost the same to within 2%`;
  return rival.bill.totalUsd < bill.totalUsd
    ? `${rival.engine.name} would be ${formatPercent(leadOver(rival.bill, bill))} cheaper`
    : `${server.engine.name} is ${formatPercent(leadOver(bill, rival.bill))} cheaper than ${rival.engine.name}`;
}

/** What nobody compared, claiming no more than is so. */
function describeUncompared({ server: { engine, gpu, precision } }: Option, plan: Plan): string {
  if (pairsIn(plan.curves).length === 0) return 'engines on this model';
  const isInPair = pairsFor(plan).some(({ runs }) => runs.some((run) => run.engine === engine.id));
  const rivals = isInPair ? `another engine that runs on ${gpu.vendor}` : 'the other engines';
  return `${engine.name} with ${rivals} on this model in ${precisionName(precision)}`;
}

function describeUnranked(option: Option, plan: Plan): string {
  if (plan.engines.length === 1) return 'There is no other engine to rank it against.';
  const money = moneyIn(plan.scenario.currency);
  const { tuned, defaults } = worthOfMeasuring(plan);
  const uncompared = `No one compared ${describeUncompared(option, plan)}.`;
  if (defaults < 1) return `${uncompared} At this volume, a faster engine would save nothing.`;
  const range =
    tuned < 1 || defaults < tuned * TIE ? `up to ${money(defaults)}` : `${money(tuned)} to ${money(defaults)}`;
  return `${uncompared} At the usual gaps between engines, measuring could save ${range} ${periodOf(plan)}.`;
}

/** How sure the choice of engine is, in a few words. `describeConfidence` gives the grounds. */
export function summariseConfidence(option: Option, plan: Plan): string {
  const { comparison } = plan.verdict;
  if (comparison) return `in like-for-like runs, ${describeGap(option, comparison)}.`;
  if (plan.engines.length === 1) return 'no other engine is switched on.';
  const isMoot = worthOfMeasuring(plan).defaults < 1;
  return `no one compared ${describeUncompared(option, plan)}${isMoot ? ', but a faster one would save nothing here' : ''}.`;
}

export function describeConfidence(option: Option, plan: Plan): string {
  const { comparison, doubt } = plan.verdict;
  if (!comparison) return describeUnranked(option, plan);
  const { pair } = comparison;
  const gap = `At like-for-like speeds (${describePair(pair)}), ${describeGap(option, comparison)}.`;
  return doubt ? `${gap} ${DOUBTS[doubt](pair)}` : gap;
}
