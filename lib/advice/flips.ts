import type { Usage } from '../cost/bill';
import { tokensPerMonthPerReplica } from '../cost/fleet';
import { LIMITS } from '../scenario/limits';
import { type Contest, contenders, outcomeAt, standingsAt } from './contest';

/** The nearest value found of one input at which another engine wins, all else kept. */
export interface Flip {
  input: 'outputTokensPerMonth' | 'modelChangesPerMonth';
  direction: 'above' | 'below';
  at: number;
  engine: string;
}

const CADENCES = [0, 0.5, 1, 1.5, 2, 4, 8, 15, 30, 60, 120, 250];
const NEARBY_STEPS = 6;
/** Small fleets trade places most often. */
const FIRST_STEPS = 64;
const BISECTIONS = 24;

/** Just past the steps of the staircases, where the winner can change, and in strides to 1,000 times either way. */
function volumesToTry({ options, isRanked }: Contest, usage: Usage): number[] {
  const volume = usage.outputTokensPerMonth;
  const volumes = Array.from({ length: 35 }, (_, i) => volume * 1.5 ** (i - 17));
  const leaders = standingsAt(options, usage).map(({ option }) => option);
  // Rules of thumb ask only whether a fleet is small, which strides find.
  for (const option of isRanked ? options : []) {
    const step = tokensPerMonthPerReplica(option.replica.capacityTokPerS, usage);
    const here = Math.floor(volume / step);
    const first = leaders.includes(option) ? FIRST_STEPS : 0;
    for (let n = 1; n <= first; n++) volumes.push(n * step * (1 + 1e-9));
    for (let n = Math.max(first + 1, here - NEARBY_STEPS); n <= here + NEARBY_STEPS; n++) {
      volumes.push(n * step * (1 + 1e-9));
    }
  }
  const { min, max } = LIMITS.outputTokensPerMonth;
  return volumes.filter((value) => value >= min && value <= max).sort((a, b) => a - b);
}

export function findFlips(whole: Contest, usage: Usage, winner: string | null): Flip[] {
  const contest = { ...whole, options: contenders(whole.options, ({ capacityTokPerS }) => capacityTokPerS) };
  const search = (input: Flip['input'], direction: Flip['direction'], ascending: number[]): Flip[] => {
    const winnerAt = (value: number) => outcomeAt(contest, { ...usage, [input]: value }).engine;
    const outward =
      direction === 'above'
        ? ascending.filter((value) => value > usage[input])
        : ascending.filter((value) => value < usage[input]).reverse();
    const index = outward.findIndex((value) => winnerAt(value) !== winner);
    let flipped = outward[index];
    if (flipped === undefined) return [];
    let same = outward[index - 1] ?? usage[input];
    for (let i = 0; i < BISECTIONS; i++) {
      const middle: number = (same + flipped) / 2;
      if (winnerAt(middle) === winner) same = middle;
      else flipped = middle;
    }
    const engine = winnerAt(flipped);
    return engine ? [{ input, direction, at: flipped, engine }] : [];
  };
  const volumes = volumesToTry(contest, usage);
  return [
    ...search('outputTokensPerMonth', 'above', volumes),
    ...search('outputTokensPerMonth', 'below', volumes),
    ...search('modelChangesPerMonth', 'above', CADENCES),
    ...search('modelChangesPerMonth', 'below', CADENCES),
  ];
}
