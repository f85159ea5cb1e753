import { type Comparison, pairsFor } from '../advice/comparison';
import type { Confidence, Doubt } from '../advice/confidence';
import type { Verdict } from '../advice/verdict';
import { NOISE } from '../analysis/noise';
import { USUAL_GAP, worthOfMeasuring } from '../analysis/worth-of-measuring';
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

// The bills give the one figure for the engines. These sentences say only which way the evidence points.

/** "InferenceMAX, Oct 2025, on H200 SXM". */
export const describePair = ({ runs: [run] }: Pair): string =>
  `${isOwn(run) ? 'your own runs' : describeSource(run)}, on ${gpuById(run.gpu).name}`;

const DOUBTS: Record<Doubt, (pair: Pair) => string> = {
  'pair-disagrees': () => 'The bills rest on other runs or estimates, so measure both.',
  'pair-is-level': () => 'The gap in the bills comes from other runs or estimates, so measure both.',
  'sole-survivor': () => 'It may do better at a load that nobody measured.',
  'another-gpu': () => 'Such a lead held on another GPU in only two of three cases, so measure both.',
  'all-at-once': () => 'Those runs sent every request at once, which says nothing of latency.',
  'short-prompts': () => 'Those runs had very short prompts, so measure both on yours.',
  'light-load': ({ span }) =>
    `Those runs stop at ${formatNumber(span?.to)} concurrent requests, far below the planned load.`,
  'within-version-swing': () => 'The lead is no more than results swing between engine versions.',
  'flagged-curve': () => 'One of those runs is faster than the hardware allows, so measure both.',
  'assumed-hours': () => 'The lead rests on assumed engineer hours, so put in your own.',
};

const isLevelInPair = ({ bill }: Option, { rivals: [rival] }: Comparison): boolean =>
  rival !== undefined && Math.abs(Math.log(rival.bill.totalUsd / bill.totalUsd)) <= Math.log(TIE);

function describeOutcome(option: Option, comparison: Comparison): string {
  const [rival] = comparison.rivals;
  if (!rival) return `${formatList(comparison.missedTarget.map(({ name }) => name))} missed your target`;
  const names = [option.server.engine.name, rival.engine.name];
  if (isLevelInPair(option, comparison)) return `${formatList(names)} would be level`;
  return (rival.bill.totalUsd < option.bill.totalUsd ? names.reverse() : names).join(' would cost less than ');
}

/** The API's four levels, and a fifth that tells a contradicted lead from a small one. */
export const confidenceLabelOf = ({ confidence, doubt }: Verdict): Confidence | 'disputed' =>
  doubt === 'pair-disagrees' ? 'disputed' : confidence;

/** What nobody compared, claiming no more than is so. */
function describeUncompared({ server: { engine, gpu, precision } }: Option, plan: Plan): string {
  if (pairsIn(plan.curves).length === 0) return 'engines on this model';
  const isInPair = pairsFor(plan).some(({ runs }) => runs.some((run) => run.engine === engine.id));
  const rivals = isInPair ? `another engine that runs on ${gpu.vendor}` : 'the other engines';
  return `${engine.name} with ${rivals} on this model in ${precisionName(precision)}`;
}

function describeUnranked(option: Option, plan: Plan): string {
  if (plan.engines.length === 1) return '';
  const savingUsd = worthOfMeasuring(plan);
  const saving =
    savingUsd < option.bill.totalUsd * NOISE
      ? 'little or nothing at your traffic'
      : `≈${moneyIn(plan.scenario.currency).rough(savingUsd)} ${periodOf(plan)}`;
  return `No one compared ${describeUncompared(option, plan)}. One that is faster by the usual ${formatPercent(USUAL_GAP)} would save ${saving}.`;
}

/** The evidence for the choice of engine. Empty where there is only one. */
export function describeConfidence(option: Option, plan: Plan): string {
  const { comparison, confidence, doubt } = plan.verdict;
  if (!comparison) return describeUnranked(option, plan);
  const { pair } = comparison;
  const outcome = `At like-for-like speeds (${describePair(pair)}), ${describeOutcome(option, comparison)}.`;
  if (doubt) return `${outcome} ${DOUBTS[doubt](pair)}`;
  const isTiedElsewhere = confidence === 'tie' && !isLevelInPair(option, comparison);
  return isTiedElsewhere ? `${outcome} The tie rests on other runs or estimates.` : outcome;
}
