import type { Doubt } from '../advice/confidence';
import { leadOver, type Standing } from '../advice/contest';
import type { Flip } from '../advice/flips';
import { cheaperOutside, measuredAlternative, ownRivals, sweepCutShortAt, unusedOwnCurves } from '../analysis/caveats';
import { groupBy, minBy, unique } from '../base/collections';
import { formatCompact, formatList, formatNumber, formatPercent } from '../base/format';
import { type Money, moneyIn } from '../base/money';
import { engineById } from '../catalog/catalog';
import { isOwn } from '../options/evidence';
import { cautiousUsd, type Option } from '../options/pricing';
import type { RuledOut } from '../options/sizing';
import { TARGET_MISSED } from '../performance/operating-point';
import type { Plan } from '../plan/plan';
import { tokensPerMonthPer, VOLUME_UNIT_NAMES, volumeOf } from '../scenario/volume';
import { hostingNotice } from './hosting-notice';
import {
  about,
  describeChoice,
  describeFleet,
  describeReplica,
  describeShape,
  describeSource,
  describeTotal,
} from './option';

export interface VerdictText {
  /** "Run vLLM on 2 × H200 SXM". */
  headline: string;
  /** Said when a hosted API would be cheaper. */
  hostingNotice: string | null;
  /** The case for it, most important first. */
  reasons: string[];
  /** How sure it is, and why. */
  confidence: string;
  flips: string[];
  /** What argues against it. */
  caveats: string[];
}

const nameOf = (engine: string): string => engineById(engine).name;

const DOUBTS: Record<Doubt, string> = {
  'within-version-swing': 'Results swing up to 15% between versions, so probe both before you commit.',
  'flagged-curve': 'It rests on a curve that is faster than the hardware allows, so probe both.',
  'scaled-curve': 'It rests on curves scaled by more than 10%, so probe both at your request shape.',
  'assumed-hours': 'It rests on assumed engineer hours, so put in your own.',
  'sole-survivor': 'The others may meet the target at a load that nobody measured, so probe them.',
};

function moneyCase(winner: Standing, rival: Standing, money: Money): string {
  const [ours, theirs] = [winner.option, rival.option];
  const [name, rivalName] = [nameOf(winner.engine), nameOf(rival.engine)];
  const [ourBill, theirBill] = [about(ours) + money(winner.bill.totalUsd), about(theirs) + money(rival.bill.totalUsd)];
  const bills = ourBill === theirBill ? `${ourBill} a month either way` : `${ourBill} against ${theirBill} a month`;
  const isRivalFaster = theirs.atFullLoad.allOnOutput < ours.atFullLoad.allOnOutput;
  const [faster, slower] = isRivalFaster ? [theirs, ours] : [ours, theirs];
  const figures =
    describeReplica(ours.setup) === describeReplica(theirs.setup)
      ? `${formatNumber(faster.point.outputTokPerS)} against ${formatNumber(slower.point.outputTokPerS)} tok/s`
      : `${money(faster.atFullLoad.allOnOutput)} against ${money(slower.atFullLoad.allOnOutput)} per 1M at full load`;
  // Between two kinds of GPU, the gap is not the engines' alone.
  const who = ({ setup }: Option) =>
    setup.engine.name + (ours.setup.gpu === theirs.setup.gpu ? '' : ` on ${setup.gpu.name}`);
  const gap = 1 - faster.atFullLoad.allOnOutput / slower.atFullLoad.allOnOutput;
  const perToken =
    gap === 0
      ? `${who(faster)} costs the same per token as ${who(slower)}`
      : `${who(faster)} is ${formatPercent(gap)} cheaper per token than ${who(slower)} (${figures})`;
  const fleets =
    describeFleet(ours) === describeFleet(theirs)
      ? `both need ${describeFleet(ours)}`
      : `${name} needs ${describeFleet(ours)} and ${rivalName} ${describeFleet(theirs)}`;
  if (!isRivalFaster) return `${perToken}. At your traffic ${fleets}: ${bills}.`;
  const winsOnChanges =
    ourBill !== theirBill &&
    rival.bill.changesUsd - winner.bill.changesUsd > Math.abs(rival.bill.gpusUsd - winner.bill.gpusUsd);
  return `${perToken}, but at your traffic ${fleets}${winsOnChanges ? `. ${name} costs less to change` : ''}: ${bills}.`;
}

function ruleCase({ verdict }: Plan): string {
  const name = nameOf(verdict.engine ?? '');
  if (!verdict.rule) return `No rule of thumb settles it, so the default is ${name}.`;
  const { situation, reason } = verdict.rule;
  return `A rule of thumb chose ${name}: ${situation.charAt(0).toLowerCase()}${situation.slice(1)}. ${reason}`;
}

/** Why the bill is not that of the engine's entry in the comparison. */
function basisOf(billed: Option, compared: Option, money: Money): string {
  if (isOwn(billed.curve.basis)) return 'from your own curve';
  if (billed.bill.totalUsd <= compared.bill.totalUsd)
    return `on its cheapest ${billed.curve.basis ? 'known' : 'estimated'} set-up`;
  return cautiousUsd(billed) < cautiousUsd(compared)
    ? `on the set-up whose worst case is cheapest, since ${describeFleet(compared)} could cost ${describeTotal(compared, money)}`
    : 'on its best evidence';
}

function reasonsFor(plan: Plan, money: Money): string[] {
  const { verdict, comparison } = plan;
  if (!comparison) {
    return verdict.standings.length === 1
      ? ['No other engine here has a priced set-up that meets your limits.']
      : [ruleCase(plan)];
  }
  const winner = verdict.standings.find(({ engine }) => engine === verdict.engine);
  const rivals = verdict.standings.filter((standing) => standing !== winner);
  const missed = formatList(comparison.missedTarget.map(nameOf));
  const reasons = [
    winner && rivals[0] && moneyCase(winner, rivals[0], money),
    missed && `${missed} missed the target at every load that the comparison measured.`,
    verdict.decidedBy === 'tie-break' && ruleCase(plan),
  ];
  // Said first, or the comparison's figures would seem to contradict the bill.
  if (winner && verdict.option && verdict.option !== winner.option) {
    const billing = `${verdict.option.setup.engine.name} ${basisOf(verdict.option, winner.option, money)}`;
    reasons.unshift(`This bills ${billing}. A separate, like-for-like comparison chose the engine:`);
  }
  return reasons.flatMap((reason) => reason || []);
}

function confidenceOf({ verdict, comparison }: Plan): string {
  if (!comparison) {
    return verdict.standings.length === 1
      ? 'There is no other engine to rank it against.'
      : 'No source measured these engines like for like near your request shape. Probe them to rank them.';
  }
  const [first, second] = verdict.standings;
  const basis = `like for like (${describeSource(comparison.sample).replace('curve', 'curves')}; ${describeShape(comparison.sample)})`;
  if (verdict.confidence === 'tie') return `The bills are within 2%, ${basis}.`;
  const lead = first && second ? `Ahead by ${formatPercent(leadOver(first.bill, second.bill))}` : 'The only one left';
  return `${lead}, ${basis}. ${verdict.doubt ? DOUBTS[verdict.doubt] : ''}`.trim();
}

/**
 * "TensorRT-LLM just above 3.44B or just below 1.94B output tokens a month, or at or below 1 change a month".
 * "Just", because in whole GPUs the winner may flip back at the next step.
 */
function describeFlipsTo(engine: string, flips: Flip[], { scenario }: Plan): string {
  const { unit } = volumeOf(scenario);
  const clauses = [...groupBy(flips, ({ input }) => input)].map(([input, same]) => {
    const isVolume = input === 'outputTokensPerMonth';
    const divisor = isVolume ? tokensPerMonthPer(unit, scenario) : 1;
    const edge = (at: number) => (isVolume ? 'just ' : Number.isInteger(at) ? 'at or ' : '');
    const bounds = same
      .map(({ direction, at }) => `${edge(at)}${direction} ${formatCompact(at / divisor)}`)
      .join(' or ');
    return `${bounds} ${isVolume ? VOLUME_UNIT_NAMES[unit] : `change${bounds.endsWith(' 1') ? '' : 's'} a month`}`;
  });
  return `${nameOf(engine)} ${clauses.join(', or ')}`;
}

function groundsOf({ evidence, curve: { basis } }: Option): string {
  if (!basis || !isOwn(basis)) return evidence;
  return (evidence === 'scaled' ? 'scaled from ' : '') + describeSource(basis);
}

function caveatsFor(plan: Plan, billed: Option, money: Money): string[] {
  const { verdict, comparison } = plan;
  const { bill, setup, price } = billed;
  const offer = (option: Option) =>
    `${describeChoice(option)} would be ${describeTotal(option, money)} (${groundsOf(option)})`;
  const lastLoad = sweepCutShortAt(plan, billed);
  // A comparison already gives the engine's measured bill.
  const measured = !comparison && measuredAlternative(plan, billed);
  const outside = unique([...ownRivals(plan, billed), cheaperOutside(plan, billed) ?? []].flat());
  const [rule] = verdict.matchingRules;
  return [
    bill.billedGpus > bill.replicas * setup.gpusPerReplica &&
      `You pay for ${formatNumber(bill.billedGpus)} GPUs: they come in machines of ${price.gpusPerMachine}.`,
    ...unusedOwnCurves(plan).map(
      ({ curve, reason }) => `Your own ${nameOf(curve.engine)} curve is not used. ${reason}`,
    ),
    lastLoad &&
      `The measurements stop at ${formatNumber(lastLoad)} concurrent, short of your limits, so the bill may be too high.`,
    measured && `${offer(measured)}, a surer figure.`,
    outside.length > 0 &&
      `${formatList(outside.map(offer))}, but that is not like for like, so it cannot pick the engine.`,
    verdict.decidedBy === 'money' &&
      rule &&
      !rule.engines.includes(setup.engine.id) &&
      `The money overrules a rule of thumb, which says ${rule.advice} (${rule.situation.toLowerCase()}).`,
  ].flatMap((caveat) => caveat || []);
}

/** The most telling reason among several: a near miss on the target says more than a GPU that was always too small. */
export function mainObstacle(ruledOut: readonly RuledOut[]): RuledOut | undefined {
  const byCode = groupBy(ruledOut, ({ code }) => code);
  const telling =
    byCode.get(TARGET_MISSED) ?? byCode.get('ttft-unknown') ?? byCode.get('load-not-measured') ?? ruledOut;
  return minBy(telling, ({ setup, code }) => [
    code === 'not-measured' ? 1 : 0,
    -setup.gpusPerReplica * setup.gpu.bandwidthGbPerS,
  ]);
}

/** These obstacles are gaps in the evidence, and say nothing against the set-up. */
const REMEDIES_FOR_UNKNOWNS: Record<string, string> = {
  'ttft-unknown': 'Limit the typical TTFT',
  'load-not-measured': 'Pin another concurrency',
};

function describeNoVerdict({ unpriced, ruledOut, scenario }: Plan): VerdictText {
  const rest = { hostingNotice: null, confidence: '', flips: [], caveats: [] };
  if (unpriced[0]) {
    const missing = scenario.ownership.isChosen ? 'server price' : 'list price';
    const reason = `${unpriced[0].setup.gpu.name} meets your limits, but has no ${missing}. Give it one to get a bill.`;
    return { headline: 'A price is needed', reasons: [reason], ...rest };
  }
  const closest = mainObstacle(ruledOut);
  const reasons = closest
    ? [`${closest.setup.engine.name} on ${describeReplica(closest.setup)}: ${closest.reason}`]
    : [];
  const remedy = REMEDIES_FOR_UNKNOWNS[closest?.code ?? ''];
  reasons.push(`${remedy ?? 'Loosen the target, allow more GPUs or a lower precision'}, or bring a curve of your own.`);
  return { headline: `No set-up ${remedy ? 'is known to meet' : 'meets'} your limits`, reasons, ...rest };
}

/** For where the rest is not shown: the caveats take real work. */
export const headlineOf = (plan: Plan): string =>
  plan.verdict.option ? `Run ${describeChoice(plan.verdict.option)}` : describeNoVerdict(plan).headline;

export function describeVerdict(plan: Plan): VerdictText {
  const { option, flips } = plan.verdict;
  if (!option) return describeNoVerdict(plan);
  const money = moneyIn(plan.scenario.currency);
  return {
    headline: headlineOf(plan),
    hostingNotice: hostingNotice(plan),
    reasons: reasonsFor(plan, money),
    confidence: confidenceOf(plan),
    flips: [...groupBy(flips, ({ engine }) => engine)].map(([engine, own]) => describeFlipsTo(engine, own, plan)),
    caveats: caveatsFor(plan, option, money),
  };
}
