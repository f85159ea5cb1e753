import { choose } from '../advice/choice';
import { oncePer } from '../base/cache';
import { toDigits } from '../base/statistics';
import { Staircase } from '../cost/staircase';
import type { Market } from '../options/market';
import type { Offer } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { tokensPerMonthPer, volumeOf } from '../scenario/volume';
import { isCounted } from '../scenario/volume-units';
import { type Axis, type Stretch, stretchesOf, volumeAxis } from './search';

/** The nearest value of one input at which another engine wins, all else kept. */
export interface Flip {
  input: 'outputTokensPerMonth' | 'modelChangesPerMonth';
  direction: 'above' | 'below';
  at: number;
  engine: string;
}

const CADENCES = [0.5, 1, 1.5, 2, 4, 8, 15, 30, 60, 120, 250];
const CADENCE_AXIS: Axis = { min: 0, max: 250, nextStep: (value) => CADENCES.find((each) => each > value) ?? Infinity };

/** Nobody knows their traffic to within this, so a narrower stretch is no flip. */
const LEAST_WIDTH = 1.005;

const engineOn = (staircase: Staircase<Offer>, volume: number, plan: Plan): string | null =>
  choose(staircase, volume, plan).offer?.sizing.server.engine.id ?? null;

export const staircaseAtCadence = ({ market, usage }: Plan, modelChangesPerMonth: number): Staircase<Offer> =>
  new Staircase(market.staircase.items, { ...usage, modelChangesPerMonth });

const winnersByVolume = oncePer(({ staircase }: Market, plan: Plan) =>
  stretchesOf(volumeAxis(staircase), (volume) => engineOn(staircase, volume, plan)),
);

function nearestFlips(input: Flip['input'], stretches: Stretch<string | null>[], { usage, verdict }: Plan): Flip[] {
  const others = stretches.filter(({ from, to, answer }) => answer !== verdict.engine && to >= from * LEAST_WIDTH);
  const above = others.find(({ from }) => from > usage[input]);
  const below = others.findLast(({ to }) => to < usage[input]);
  const flips: Flip[] = [];
  if (above?.answer) flips.push({ input, direction: 'above', at: above.from, engine: above.answer });
  if (below?.answer) flips.push({ input, direction: 'below', at: below.to, engine: below.answer });
  return flips;
}

/** No flip lies between seven people and eight. */
function reachable<Answer>(stretches: Stretch<Answer>[], { scenario }: Plan): Stretch<Answer>[] {
  const { unit } = volumeOf(scenario);
  const each = tokensPerMonthPer(unit, scenario);
  return isCounted(unit) ? stretches.filter(({ from, to }) => Math.ceil(from / each) <= to / each) : stretches;
}

export const flipsOf = oncePer((plan: Plan): Flip[] => {
  const { market, usage, verdict } = plan;
  // A batch has no cadence, and its price per token hardly moves with its size.
  if (!verdict.runnerUp || usage.deadlineHours) return [];
  const engineAtCadence = (cadence: number) =>
    engineOn(staircaseAtCadence(plan, cadence), usage.outputTokensPerMonth, plan);
  // A rule of thumb's threshold is a round number, and the flip may include it.
  const rounded = (flip: Flip) => {
    const at = toDigits(flip.at, 6);
    return engineAtCadence(at) === flip.engine ? { ...flip, at } : flip;
  };
  return [
    ...nearestFlips('outputTokensPerMonth', reachable(winnersByVolume(market, plan), plan), plan),
    ...nearestFlips('modelChangesPerMonth', stretchesOf(CADENCE_AXIS, engineAtCadence), plan).map(rounded),
  ];
});
