import { type Flip, flipsOf } from '../analysis/flips';
import type { Allowance, Change, Saving, Without } from '../analysis/savings';
import { groupBy } from '../base/collections';
import type { Money } from '../base/money';
import { engineById } from '../catalog/catalog';
import { precisionName } from '../catalog/precision';
import type { Plan } from '../plan/plan';
import { describeChoice, describeTotal } from './option';
import { periodOf } from './period';
import { describeAmount, formatThreshold, unitNameOf } from './threshold';

function describeStretches(flips: [Flip, ...Flip[]], { scenario }: Plan): string {
  const isCadence = flips[0].input === 'modelChangesPerMonth';
  const end = (direction: 'up' | 'down', value: number | null) =>
    value !== null && (isCadence ? formatThreshold(direction, value) : describeAmount(direction, value, scenario));
  const stretches = flips.map(({ direction, at, until }) => {
    const [from, to] =
      direction === 'above' ? [end('up', at), end('down', until)] : [end('up', until), end('down', at)];
    if (from === to) return `at ${from}`;
    return from ? `from ${from}${to ? ` to ${to}` : ''}` : `up to ${to}`;
  });
  return `${stretches.join(' or ')} ${isCadence ? 'model changes per month' : unitNameOf(scenario)}`;
}

/** For each engine: "TensorRT-LLM from 3.45B to 3.88B output tokens per month". */
export function describeFlips(plan: Plan): string[] {
  return [...groupBy(flipsOf(plan), ({ engine }) => engine)].map(([engine, flips]) => {
    const clauses = [...groupBy(flips, ({ input }) => input).values()].map((same) => describeStretches(same, plan));
    return `${engineById(engine).name} ${clauses.join(', or ')}`;
  });
}

const ALLOWANCES: Record<Allowance, string> = {
  speculativeCurves: 'Speculative decoding',
  thirdPartyDraft: "A third party's draft model",
  cpuOffload: 'CPU offload',
  disaggregatedCurves: 'Split prefill and decode',
};

export const changeName = (change: Change): string =>
  'precision' in change ? precisionName(change.precision) : ALLOWANCES[change.allow];

const CATCHES = {
  precision: "Another precision changes the model's answers, so test it first.",
  speculativeCurves: 'Its gain depends on your text.',
  thirdPartyDraft: "Its gain depends on your text, and the model's maker does not maintain it.",
  cpuOffload: 'It needs the host memory of the whole machine.',
  disaggregatedCurves: 'It needs an orchestrator and a fast network.',
};

export const catchOf = (change: Change): string => CATCHES['precision' in change ? 'precision' : change.allow];

export const describeSaving = ({ change, option }: Saving, money: Money): string =>
  `${changeName(change)}: ${describeTotal(option, money)} ${periodOf(option)} (${describeChoice(option)}, ${option.evidence}). ${catchOf(change)}`;

export function describeWithout({ allow, option }: Without, money: Money): string {
  const without = `Without ${allow === 'cpuOffload' ? 'CPU offload' : 'speculative decoding'}`;
  return option
    ? `${without}: ${describeTotal(option, money)} ${periodOf(option)} (${describeChoice(option)}).`
    : `${without}, nothing meets your limits.`;
}
