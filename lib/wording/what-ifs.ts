import { type Flip, flipsOf } from '../analysis/flips';
import type { Change, Saving } from '../analysis/savings';
import { groupBy } from '../base/collections';
import { formatCompact } from '../base/format';
import type { Money } from '../base/money';
import { engineById } from '../catalog/catalog';
import { precisionName } from '../catalog/precision';
import type { Plan } from '../plan/plan';
import { tokensPerMonthPer, volumeOf } from '../scenario/volume';
import { isCounted, VOLUME_UNIT_NAMES } from '../scenario/volume-units';
import { describeChoice, describeTotal } from './option';
import { periodOf } from './period';

function describeBounds(flips: [Flip, ...Flip[]], { scenario }: Plan): string {
  if (flips[0].input === 'modelChangesPerMonth') {
    const bound = ({ direction, at }: Flip) =>
      `${Number.isInteger(at) ? 'at or ' : ''}${direction} ${formatCompact(at)}`;
    return `${flips.map(bound).join(' or ')} model change${flips.at(-1)?.at === 1 ? '' : 's'} per month`;
  }
  // "Just", because in whole GPUs the winner may flip back at the next step.
  const { unit } = volumeOf(scenario);
  const bound = ({ direction, at }: Flip) => {
    const amount = at / tokensPerMonthPer(unit, scenario);
    const whole = direction === 'above' ? Math.floor(amount) : Math.ceil(amount);
    return `just ${direction} ${formatCompact(isCounted(unit) ? whole : amount)}`;
  };
  return `${flips.map(bound).join(' or ')} ${VOLUME_UNIT_NAMES[unit]}`;
}

/** For each engine: "TensorRT-LLM just above 3.44B output tokens per month, or at or below 1 model change per month". */
export function describeFlips(plan: Plan): string[] {
  return [...groupBy(flipsOf(plan), ({ engine }) => engine)].map(([engine, flips]) => {
    const clauses = [...groupBy(flips, ({ input }) => input).values()].map((same) => describeBounds(same, plan));
    return `${engineById(engine).name} ${clauses.join(', or ')}`;
  });
}

const ALLOWANCES = { speculativeCurves: 'Speculative decoding', disaggregatedCurves: 'Split prefill and decode' };

export const changeName = (change: Change): string =>
  'precision' in change ? precisionName(change.precision) : ALLOWANCES[change.allow];

const CATCHES = {
  precision: "Fewer bits change the model's answers, so test them first.",
  speculativeCurves: 'Its gain depends on your text.',
  disaggregatedCurves: 'It needs an orchestrator and a fast network.',
};

export const catchOf = (change: Change): string => CATCHES['precision' in change ? 'precision' : change.allow];

export const describeSaving = ({ change, option }: Saving, money: Money): string =>
  `${changeName(change)}: ${describeTotal(option, money)} ${periodOf(option)} (${describeChoice(option)}, ${option.evidence}). ${catchOf(change)}`;
