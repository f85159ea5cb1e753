import { choose } from '../advice/choice';
import { oncePer } from '../base/cache';
import { Staircase } from '../cost/staircase';
import type { Offer } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { tokensPerMonthPer, volumeOf } from '../scenario/volume';
import { isCounted } from '../scenario/volume-units';
import { isClearlyBelow } from './noise';
import { type Axis, type Stretch, stretchesOf, volumeAxis } from './search';

/** The nearest stretch of one input over which another engine is clearly cheaper, all else kept. */
export interface Flip {
  input: 'outputTokensPerMonth' | 'modelChangesPerMonth';
  direction: 'above' | 'below';
  /** The near end of the stretch. */
  at: number;
  /** Its far end. Null if it lasts as far as the search went. */
  until: number | null;
  engine: string;
}

const CADENCES = [0.5, 1, 1.5, 2, 4, 8, 15];
/** The search goes this factor either side of the traffic, and up to a model change every day. */
const FURTHEST = 10;
const MOST_CHANGES_PER_MONTH = 30;

/** A narrower stretch is no flip: nobody knows their traffic so well, and an estimate places its steps less well still. */
const LEAST_WIDTH = { measured: 1.1, estimated: 1.5 };

export const staircaseAtCadence = ({ market, usage }: Plan, modelChangesPerMonth: number): Staircase<Offer> =>
  new Staircase(market.staircase.items, { ...usage, modelChangesPerMonth });

/** The winning engine at any volume, where staying with the verdict's engine would cost clearly more. */
function rivalsOn(all: Staircase<Offer>, plan: Plan) {
  const ofEngine = all.items.filter(({ sizing }) => sizing.server.engine.id === plan.verdict.engine);
  const staying = new Staircase(ofEngine, all.usage);
  const rivalAt = (volume: number): string | null =>
    isClearlyBelow(all.usdAt(volume), staying.usdAt(volume))
      ? (choose(all, volume, plan).offer?.sizing.server.engine.id ?? null)
      : null;
  return { staying, rivalAt };
}

/** No flip lies between seven people and eight. */
function isReachable({ from, to }: Stretch<unknown>, { scenario }: Plan): boolean {
  const { unit } = volumeOf(scenario);
  const each = tokensPerMonthPer(unit, scenario);
  return !isCounted(unit) || Math.ceil(from / each) <= to / each;
}

function nearestFlips(input: Flip['input'], stretches: Stretch<string | null>[], plan: Plan): Flip[] {
  const leastWidth = LEAST_WIDTH[plan.verdict.option?.billRange ? 'estimated' : 'measured'];
  const counts = (stretch: Stretch<string | null>) =>
    stretch.answer !== null &&
    stretch.to >= stretch.from * leastWidth &&
    (input === 'modelChangesPerMonth' || isReachable(stretch, plan));
  const above = stretches.find((stretch) => stretch.from > plan.usage[input] && counts(stretch));
  const below = stretches.findLast((stretch) => stretch.to < plan.usage[input] && counts(stretch));
  // With a flip close on either side, it is the verdict's own lead that is within the noise.
  if (above && below && above.from < below.to * leastWidth) return [];
  const flips: Flip[] = [];
  if (below?.answer) {
    const until = below === stretches[0] ? null : below.from;
    flips.push({ input, direction: 'below', at: below.to, until, engine: below.answer });
  }
  if (above?.answer) {
    const until = above === stretches.at(-1) ? null : above.to;
    flips.push({ input, direction: 'above', at: above.from, until, engine: above.answer });
  }
  return flips;
}

function flipsByVolume(plan: Plan): Flip[] {
  const { staircase } = plan.market;
  const volume = plan.usage.outputTokensPerMonth;
  const { staying, rivalAt } = rivalsOn(staircase, plan);
  const axis = { ...volumeAxis(staircase, staying), min: volume / FURTHEST, max: volume * FURTHEST };
  return nearestFlips('outputTokensPerMonth', stretchesOf(axis, rivalAt), plan);
}

function flipsByCadence(plan: Plan): Flip[] {
  const { modelChangesPerMonth, outputTokensPerMonth } = plan.usage;
  const axis: Axis = {
    min: 0,
    max: Math.max(MOST_CHANGES_PER_MONTH, modelChangesPerMonth),
    nextStep: (value) => CADENCES.find((each) => each > value) ?? Infinity,
  };
  const rivalAt = (cadence: number) => rivalsOn(staircaseAtCadence(plan, cadence), plan).rivalAt(outputTokensPerMonth);
  return nearestFlips('modelChangesPerMonth', stretchesOf(axis, rivalAt), plan);
}

/** A batch has none: it has no cadence, and its price per token hardly moves with its size. */
export const flipsOf = oncePer((plan: Plan): Flip[] =>
  plan.verdict.runnerUp && !plan.usage.deadlineHours ? [...flipsByVolume(plan), ...flipsByCadence(plan)] : [],
);
