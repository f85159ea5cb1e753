import type { Staircase } from '../cost/staircase';
import { LIMITS } from '../scenario/limits';

/** A range of one input over which a question has one answer, which holds at both ends. */
export interface Stretch<Answer> {
  from: number;
  to: number;
  answer: Answer;
}

/** An input to search. */
export interface Axis {
  min: number;
  max: number;
  /** The next value after this one at which the answer may jump. In between, an answer that went does not come back. */
  nextStep(value: number): number;
}

const PRECISION = 1e-9;

export const justAbove = (value: number): number => value * (1 + PRECISION) || PRECISION;

/** The one search: every stretch of an axis, from its start, so that nothing depends on the value that was typed. */
export function stretchesOf<Answer>(axis: Axis, answerAt: (value: number) => Answer): Stretch<Answer>[] {
  let last = { from: axis.min, to: axis.min, answer: answerAt(axis.min) };
  const stretches = [last];
  function extendTo(value: number) {
    const answer = answerAt(value);
    // A third answer may lie between the two, so the bisection can take several rounds.
    while (answer !== last.answer) {
      let changed = value;
      while (changed > justAbove(last.to)) {
        const middle = (last.to + changed) / 2;
        if (answerAt(middle) === last.answer) last.to = middle;
        else changed = middle;
      }
      last = { from: changed, to: changed, answer: changed === value ? answer : answerAt(changed) };
      stretches.push(last);
    }
    last.to = value;
  }
  while (last.to < axis.max) {
    extendTo(justAbove(last.to));
    extendTo(Math.min(axis.max, axis.nextStep(last.to)));
  }
  return stretches;
}

/** Past this many replicas a step is under 1% of the bill, so the search samples the steps. */
const EXACT_REPLICAS = 100;
/** And past this many, the staircase is as good as a line. */
const SMOOTH_REPLICAS = 1000;

const stepsOf = (staircases: readonly Staircase[], volume: number) =>
  staircases.flatMap((each) => each.stepsAt(volume));

/** Whether the search took every step up to this volume. */
const isSearchedExactly = (staircases: readonly Staircase[], volume: number): boolean =>
  stepsOf(staircases, volume).some(({ replicas }) => replicas <= EXACT_REPLICAS);

/** Output tokens per month, by the steps of some staircases. */
export function volumeAxis(...staircases: Staircase[]): Axis {
  return {
    ...LIMITS.outputTokensPerMonth,
    nextStep(volume) {
      const steps = stepsOf(staircases, volume);
      const replicas = Math.min(...steps.map((step) => step.replicas));
      const stride = replicas > SMOOTH_REPLICAS ? 1.25 : replicas > EXACT_REPLICAS ? 1 + 1 / EXACT_REPLICAS : 1;
      return Math.min(...(stride > 1 ? stepsOf(staircases, volume * stride) : steps).map((step) => step.upToTokens));
    },
  };
}

/** Where something holds as volume rises. Null is never. */
export interface Crossovers {
  /** From this volume it holds for the first time. */
  first: number | null;
  /** From this volume it keeps holding. */
  lasting: number | null;
  /** How often the answer changes. */
  flips: number;
  /** False when it still changes where the search only samples. `flips` is then a lower bound. */
  isExact: boolean;
}

export function crossoversOf(staircases: Staircase[], holdsAt: (volume: number) => boolean): Crossovers {
  const stretches = stretchesOf(volumeAxis(...staircases), holdsAt);
  const startOf = (stretch?: Stretch<boolean>) =>
    !stretch?.answer ? null : stretch === stretches[0] ? 0 : stretch.from;
  return {
    first: startOf(stretches.find(({ answer }) => answer)),
    lasting: startOf(stretches.at(-1)),
    flips: stretches.length - 1,
    isExact: stretches.length === 1 || isSearchedExactly(staircases, stretches.at(-1)?.from ?? 0),
  };
}
