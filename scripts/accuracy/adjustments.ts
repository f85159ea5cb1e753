import { groupBy } from '@/lib/base/collections';
import { at, limited, normalEquations, type Observation } from './least-squares';

const ROUNDS = 7;
const SOLVER_STEPS = 30;
/** How far a point of weight 1 strays from its own run's curve, in natural logarithms. */
const NOISE = 0.1;
/** Groups are taken to follow Student's t with this many degrees of freedom, so that an odd one keeps its oddness to itself. */
const DEGREES_OF_FREEDOM = 3;

/** How far groups of one kind usually differ, in natural logarithms: in all parts together, and in each part besides. */
export type Spread = readonly [together: number, each: number];

export interface Member {
  groups: { name: string; spread: Spread }[];
  observations: Observation[];
}

/** One unknown: the logarithm of a factor on some parts of one group's members. */
interface Effect {
  group: string;
  parts: number[];
  spread: number;
  /** Where those parts are in the list of all members' parts. */
  slots: number[];
}

function effectsOf(members: readonly Member[], size: number): Effect[] {
  const all = Array.from({ length: size }, (_, part) => part);
  const memberships = members.flatMap(({ groups }, index) => groups.map((group) => ({ ...group, index })));
  return [...groupBy(memberships, ({ name }) => name)].flatMap(([group, inGroup]) => {
    const [together, each] = inGroup[0].spread;
    const effect = (parts: number[], spread: number): Effect => {
      const slots: number[] = [];
      for (const { index } of inGroup) for (const part of parts) slots.push(index * size + part);
      return { group, parts, spread, slots };
    };
    return [effect(all, together), ...(each > 0 ? all.map((part) => effect([part], each)) : [])];
  });
}

function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += at(a, i) * at(b, i);
  return total;
}

/** Conjugate gradients, since there are thousands of unknowns and each touches few members. */
function solve(times: (x: Float64Array) => Float64Array, target: Float64Array, scale: Float64Array): Float64Array {
  const solution = new Float64Array(target.length);
  const direction = new Float64Array(target.length);
  const left = target.slice();
  let before = Infinity;
  for (let step = 0; step < SOLVER_STEPS; step++) {
    let size = 0;
    for (let i = 0; i < left.length; i++) size += at(left, i) ** 2 / at(scale, i);
    if (size === 0) break;
    for (let i = 0; i < left.length; i++)
      direction[i] = at(left, i) / at(scale, i) + (size / before) * at(direction, i);
    const moved = times(direction);
    const length = size / dot(direction, moved);
    for (let i = 0; i < left.length; i++) {
      solution[i] = at(solution, i) + length * at(direction, i);
      left[i] = at(left, i) - length * at(moved, i);
    }
    before = size;
  }
  return solution;
}

/** What the effects add up to, on each part of each member. */
function totalsOf(effects: readonly Effect[], values: Float64Array, slotCount: number): Float64Array {
  const totals = new Float64Array(slotCount);
  effects.forEach(({ slots }, i) => {
    for (const slot of slots) totals[slot] = at(totals, slot) + at(values, i);
  });
  return totals;
}

/** One Gauss-Newton step on all effects at once. */
function stepFrom(values: Float64Array, effects: readonly Effect[], members: readonly Member[], size: number) {
  const logs = totalsOf(effects, values, members.length * size);
  const matrices = new Float64Array(logs.length * size);
  const vectors = new Float64Array(logs.length);
  members.forEach(({ observations }, index) => {
    const { matrix, vector } = normalEquations(observations, logs.subarray(index * size, (index + 1) * size));
    matrices.set(matrix, index * size * size);
    vectors.set(vector, index * size);
  });
  const stiffness = Float64Array.from(
    effects,
    ({ spread }, i) =>
      (NOISE ** 2 * (DEGREES_OF_FREEDOM + 1)) / (DEGREES_OF_FREEDOM * spread ** 2 + at(values, i) ** 2),
  );
  const perEffect = (perSlot: Float64Array, own: Float64Array, sign: number) => {
    const totals = new Float64Array(effects.length);
    effects.forEach(({ slots }, i) => {
      let total = sign * at(stiffness, i) * at(own, i);
      for (const slot of slots) total += at(perSlot, slot);
      totals[i] = total;
    });
    return totals;
  };
  const times = (x: Float64Array) => {
    const moved = totalsOf(effects, x, logs.length);
    const pulled = new Float64Array(moved.length);
    for (let slot = 0; slot < moved.length; slot++) {
      const first = slot - (slot % size);
      for (let j = 0; j < size; j++)
        pulled[slot] = at(pulled, slot) + at(matrices, slot * size + j) * at(moved, first + j);
    }
    return perEffect(pulled, x, 1);
  };
  return solve(times, perEffect(vectors, values, -1), stiffness);
}

/** By group, the logarithm of a factor on each of `size` parts. A group with few runs stays near 0. */
export function fitAdjustments(members: readonly Member[], size: number): Map<string, number[]> {
  const effects = effectsOf(members, size);
  let values = new Float64Array(effects.length);
  for (let round = 0; round < ROUNDS; round++) {
    const step = stepFrom(values, effects, members, size);
    values = values.map((value, i) => value + limited(at(step, i)));
  }
  const adjustments = new Map<string, number[]>();
  effects.forEach(({ group, parts }, i) => {
    const logs = adjustments.get(group) ?? new Array<number>(size).fill(0);
    for (const part of parts) logs[part] = (logs[part] ?? 0) + at(values, i);
    adjustments.set(group, logs);
  });
  return adjustments;
}
