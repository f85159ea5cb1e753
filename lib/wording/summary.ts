import { groupBy } from '../base/collections';
import { formatCompact, formatCount, formatDate, formatNumber } from '../base/format';
import { moneyIn } from '../base/money';
import { sourceById } from '../catalog/catalog';
import { precisionName } from '../catalog/precision';
import { PRICE_LIST } from '../catalog/price-lists';
import type { Curve } from '../catalog/schema';
import { chosenWayOf } from '../cost/ownership';
import { isOwn } from '../performance/choose-curve';
import type { Plan } from '../plan/plan';
import { volumeOf } from '../scenario/volume';
import { VOLUME_UNIT_NAMES } from '../scenario/volume-units';
import { headlineOf } from './headline';
import { budgetNoteOf, describeShape, describeSource, describeTotal } from './option';
import { periodOf } from './period';
import { wordedWarnings } from './reasons';
import { describeVerdict } from './verdict';

// A plan in few words, for wherever it is shown away from its inputs.

export const ABOUT =
  'What serving an open LLM costs per million tokens, and whether to run vLLM, SGLang or TensorRT-LLM.';

export const NO_TAX_ON_A_BATCH = 'A batch runs once, so there are no model changes to pay for each month.';

export const describeModelName = ({ scenario: { fineTune }, model }: Plan): string =>
  fineTune ? `${fineTune.name} (${model.name})` : model.name;

export const describeModel = (plan: Plan): string =>
  `${describeModelName(plan)}, ${precisionName(plan.scenario.precision)}`;

export function describeVolume({ scenario }: Plan): string {
  const { amount, unit } = volumeOf(scenario);
  const { batch, people } = scenario.traffic;
  if (batch) return `a batch of ${formatCompact(amount)} requests in ${formatNumber(batch.deadlineHours)} h`;
  const volume = `${formatCompact(amount)} ${VOLUME_UNIT_NAMES[unit]}`;
  return people ? `${volume} × ${formatCount(people.requestsPerDay, 'request')} per day` : volume;
}

/** The two can differ severalfold, so a bill says which it is. */
export const describePayment = ({ scenario }: Plan): string =>
  chosenWayOf(scenario) === 'owned' ? 'owned servers' : 'rented GPUs';

export const describeWorkload = (plan: Plan): string =>
  [describeModel(plan), describeVolume(plan), describeShape(plan.workload)].join(' · ');

/** "Run vLLM on 2 × H200 SXM: $8,184 per month". A bill is measured and for rented GPUs unless this says otherwise. */
export function titleOf(plan: Plan): string {
  const headline = headlineOf(plan);
  const { option } = plan.verdict;
  if (!option) return headline;
  const money = moneyIn(plan.scenario.currency);
  const marks = [
    option.billRange && option.evidence,
    budgetNoteOf(option, money),
    chosenWayOf(plan.scenario) === 'owned' && describePayment(plan),
  ];
  const note = marks.filter(Boolean).join(', ');
  return `${headline}: ${describeTotal(option, money)} ${periodOf(plan)}${note && ` (${note})`}`;
}

/** Warnings come before reasons, since whoever shows this may cut it short. */
export function describePlan(plan: Plan): string {
  const warnings = plan.verdict.option ? wordedWarnings(plan.verdict.option).map(({ message }) => message) : [];
  const { reasons } = describeVerdict(plan);
  return [`${describeWorkload(plan)}.`, ...warnings, ...reasons].join(' ');
}

interface Credit {
  text: string;
  url?: string;
}

function creditFor(basis: Curve | undefined): Credit {
  if (!basis) return { text: "Tokenbill's estimate" };
  if (isOwn(basis)) return { text: `the author's own ${basis.origin} curve` };
  return { text: describeSource(basis), url: sourceById(basis.source).url };
}

/** Whose measurements and prices stand behind the verdict, and if need be behind every engine's bill. */
export function creditsOf({ verdict, summaries }: Plan, isEveryEngineShown = false): Credit[] {
  const options = [verdict.option, ...summaries.map(({ best }) => isEveryEngineShown && best)].flatMap(
    (each) => each || [],
  );
  const runs = [
    ...options.map(({ curve }) => curve.basis ?? curve.borrowedFrom ?? undefined),
    verdict.comparison?.pair.runs[0] ?? [],
  ].flat();
  const credits = [...groupBy(runs, (run) => run?.source).values()].map(([run]) => creditFor(run));
  const { name, licence, url } = PRICE_LIST.source;
  const isListed = options.some(({ price }) => price.date !== null);
  return isListed ? [...credits, { text: `prices from ${name} (${licence})`, url }] : credits;
}

/** "InferenceMAX, Oct 2025; prices from gpurentalprices.com (CC BY 4.0)". */
const describeCredits = (plan: Plan, isEveryEngineShown = false): string =>
  creditsOf(plan, isEveryEngineShown)
    .map(({ text }) => text)
    .join('; ');

/** The lines that let a saved chart stand alone. `today` is an ISO date. */
export function captionOf(plan: Plan | null, today: string): string[] {
  const made = `Made with Tokenbill on ${formatDate(today)}.`;
  if (!plan) return [made];
  const credits = describeCredits(plan, true);
  return [`${describeWorkload(plan)} · ${describePayment(plan)}`, credits ? `${made} Sources: ${credits}.` : made];
}
