import type { Staircase, Step } from '../cost/staircase';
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

/** The search takes every step that adds this share to the bill, and samples smaller ones at intervals of this share. */
const EXACT_RISE = 0.01;
/** With steps under this share, the staircase is as good as a line. */
const SMOOTH_RISE = 0.001;
const SMOOTH_STRIDE = 1.25;
/** Each level set-up lengthens the stride by this share, so that many ties cost no more work than a few. */
const STRIDE_PER_TIE = 0.001;

const largestRise = (steps: readonly Step<unknown>[]): number => Math.max(...steps.map(({ rise }) => rise));
const endsOf = (steps: readonly Step<unknown>[]): number[] => steps.map(({ upToTokens }) => upToTokens);

/** The volume up to which the search may skip steps, because none of them moves the bill by more than a tie. */
function skipTo(steps: readonly Step<unknown>[], volume: number): number {
  const rise = largestRise(steps);
  const pastTies = volume * (1 + (steps.length - 1) * STRIDE_PER_TIE);
  if (rise >= EXACT_RISE) return Math.min(pastTies, Math.max(...endsOf(steps)));
  return Math.max(pastTies, volume * (rise >= SMOOTH_RISE ? 1 + EXACT_RISE : SMOOTH_STRIDE));
}

const pricedAt = (staircases: readonly Staircase[], volume: number) =>
  staircases.map((each) => each.stepsAt(volume)).filter((steps) => steps.length > 0);

/** Whether the search took every step up to this volume. */
const isSearchedExactly = (staircases: readonly Staircase[], volume: number): boolean =>
  largestRise(pricedAt(staircases, volume).flat()) >= EXACT_RISE;

/** Output tokens per month, by the steps of some staircases. */
export function volumeAxis(...staircases: Staircase[]): Axis {
  return {
    ...LIMITS.outputTokensPerMonth,
    nextStep(volume) {
      const from = Math.min(...pricedAt(staircases, volume).map((steps) => skipTo(steps, volume)));
      return Math.min(...pricedAt(staircases, from).flatMap(endsOf));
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
