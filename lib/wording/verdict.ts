import type { Doubt } from '../advice/confidence';
import { leadOver, type Standing } from '../advice/contest';
import type { Flip } from '../advice/flips';
import { engineById } from '../catalog/catalog';
import { groupBy, minBy } from '../collections';
import { formatCompact, formatList, formatNumber, formatPercent } from '../format';
import { hostingNotice } from '../hosting/notice';
import { type Money, moneyIn } from '../money';
import { TARGET_MISSED } from '../performance/operating-point';
import { isOwn } from '../plan/evidence';
import type { Plan } from '../plan/plan';
import type { RuledOut } from '../plan/sizing';
import { tokensPerMonthPer, VOLUME_UNIT_NAMES, volumeOf } from '../scenario/volume';
import { describeFleet, describeReplica, describeShape, describeSource, describeTotal } from './option';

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
  const bills = `${money(winner.bill.totalUsd)} against ${money(rival.bill.totalUsd)} a month`;
  const isRivalFaster = theirs.atFullLoad.allOnOutput < ours.atFullLoad.allOnOutput;
  const [faster, slower] = isRivalFaster ? [theirs, ours] : [ours, theirs];
  const figures =
    describeReplica(ours.setup) === describeReplica(theirs.setup)
      ? `${formatNumber(faster.point.outputTokPerS)} against ${formatNumber(slower.point.outputTokPerS)} tok/s`
      : `${money(faster.atFullLoad.allOnOutput)} against ${money(slower.atFullLoad.allOnOutput)} per 1M at full load`;
  const gap = formatPercent(1 - faster.atFullLoad.allOnOutput / slower.atFullLoad.allOnOutput);
  const perToken = `${faster.setup.engine.name} is ${gap} cheaper per token than ${slower.setup.engine.name} (${figures})`;
  const fleets =
    describeFleet(ours) === describeFleet(theirs)
      ? `both need ${describeFleet(ours)}`
      : `${name} needs ${describeFleet(ours)} and ${rivalName} ${describeFleet(theirs)}`;
  if (!isRivalFaster) return `${perToken}. At your traffic ${fleets}: ${bills}.`;
  const winsOnChanges =
    rival.bill.changesUsd - winner.bill.changesUsd > Math.abs(rival.bill.gpusUsd - winner.bill.gpusUsd);
  return `${perToken}, but at your traffic ${fleets}. ${name} ${winsOnChanges ? 'costs less to change:' : 'comes to'} ${bills}.`;
}

function ruleCase({ verdict }: Plan): string {
  const name = nameOf(verdict.engine ?? '');
  if (!verdict.rule) return `No rule of thumb speaks, so the default is ${name}.`;
  const { situation, reason } = verdict.rule;
  return `A rule of thumb chose ${name}: ${situation.charAt(0).toLowerCase()}${situation.slice(1)}. ${reason}`;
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
    const { setup, curve } = verdict.option;
    const basis = isOwn(curve.basis) ? 'from your own curve' : 'on its cheapest known set-up';
    reasons.unshift(`This bills ${setup.engine.name} ${basis}. A separate, like-for-like comparison chose the engine:`);
  }
  return reasons.flatMap((reason) => reason || []);
}

function confidenceOf({ verdict, comparison }: Plan): string {
  if (!comparison)
    return 'No source measured these engines like for like near your request shape. Probe them to rank them.';
  const [first, second] = verdict.standings;
  const basis = `like for like (${describeSource(comparison.sample).replace('curve', 'curves')}; ${describeShape(comparison.sample)})`;
  if (verdict.confidence === 'tie') return `The bills are within 2%, ${basis}.`;
  const lead = first && second ? `Ahead by ${formatPercent(leadOver(first.bill, second.bill))}` : 'The only one left';
  return `${lead}, ${basis}. ${verdict.doubt ? DOUBTS[verdict.doubt] : ''}`.trim();
}

/** "TensorRT-LLM above 3.44B or below 1.94B output tokens a month, or below 1 change a month". */
function describeFlipsTo(engine: string, flips: Flip[], { scenario }: Plan): string {
  const { unit } = volumeOf(scenario);
  const clauses = [...groupBy(flips, ({ input }) => input)].map(([input, same]) => {
    const isVolume = input === 'outputTokensPerMonth';
    const divisor = isVolume ? tokensPerMonthPer(unit, scenario) : 1;
    const bounds = same.map(({ direction, at }) => `${direction} ${formatCompact(at / divisor)}`).join(' or ');
    return `${bounds} ${isVolume ? VOLUME_UNIT_NAMES[unit] : `change${bounds.endsWith(' 1') ? '' : 's'} a month`}`;
  });
  return `${nameOf(engine)} ${clauses.join(', or ')}`;
}

function caveatsFor({ verdict }: Plan, money: Money): string[] {
  const caveats = verdict.cheaperOutside.slice(0, 2).map((option) => {
    const offer = `${option.setup.engine.name} on ${describeFleet(option)} would be ${describeTotal(option, money)}`;
    return `${offer} (${option.evidence}), but that is not like for like, so it cannot pick the engine.`;
  });
  const [rule] = verdict.matchingRules;
  if (verdict.decidedBy === 'money' && rule && !rule.engines.includes(verdict.engine ?? '')) {
    caveats.push(`The money overrules a rule of thumb, which says ${rule.advice} (${rule.situation.toLowerCase()}).`);
  }
  return caveats;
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
  reasons.push('Loosen the target, allow more GPUs or a lower precision, or bring a curve of your own.');
  return { headline: 'No set-up meets your limits', reasons, ...rest };
}

export function describeVerdict(plan: Plan): VerdictText {
  const { option, flips } = plan.verdict;
  if (!option) return describeNoVerdict(plan);
  const money = moneyIn(plan.scenario.currency);
  return {
    headline: `Run ${option.setup.engine.name} on ${describeFleet(option)}`,
    hostingNotice: hostingNotice(plan),
    reasons: reasonsFor(plan, money),
    confidence: confidenceOf(plan),
    flips: [...groupBy(flips, ({ engine }) => engine)].map(([engine, own]) => describeFlipsTo(engine, own, plan)),
    caveats: caveatsFor(plan, money),
  };
}
