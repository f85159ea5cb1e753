import type { Engine } from '../catalog/schema';
import type { Comparison } from '../options/comparison';
import type { Context } from '../options/context';
import { isOwn } from '../options/evidence';
import { billableOptions, cautiousUsd, inCents, type Option } from '../options/pricing';
import { type Confidence, confidenceIn, type Doubt } from './confidence';
import { type Contest, contenders, type Outcome, outcomeAt, standingsAt } from './contest';
import { type Flip, findFlips } from './flips';

export interface EngineSummary {
  engine: Engine;
  /** Its cheapest hardware, by the cautious end of each range. */
  best: Option | null;
  /** Its cheapest entry in the like-for-like comparison, if it took part. */
  compared: Option | null;
}

export interface Verdict extends Outcome {
  /** The chosen engine on its cheapest hardware. */
  option: Option | null;
  confidence: Confidence;
  doubt: Doubt | null;
  flips: Flip[];
  contest: Contest;
}

/** `options` come cheapest first. */
export function summariseEngines(
  context: Context,
  options: readonly Option[],
  comparison: Comparison<Option> | null,
): EngineSummary[] {
  const standings = standingsAt(comparison?.entries ?? [], context.usage);
  return context.engines.map((engine) => {
    const compared = standings.find((standing) => standing.engine === engine.id)?.option ?? null;
    const best = billableOptions(options, engine)[0] ?? compared;
    // For the same money, show the compared set-up, so that the engines' figures can be read against each other.
    const isLevel =
      best !== null &&
      compared !== null &&
      isOwn(best.curve.basis) === isOwn(compared.curve.basis) &&
      inCents(cautiousUsd(best)) === inCents(cautiousUsd(compared));
    return { engine, best: isLevel ? compared : best, compared };
  });
}

/** First the engine, on like-for-like evidence or by rule; then its cheapest hardware. */
export function reachVerdict(
  context: Context,
  options: readonly Option[],
  engines: readonly EngineSummary[],
  comparison: Comparison<Option> | null,
): Verdict {
  const bests = engines.flatMap(({ best }) => best ?? []);
  const yardsticks = !comparison && bests[0] ? contenders(billableOptions(options, bests[0].setup.engine)) : [];
  const contest: Contest = {
    context,
    options: comparison?.entries ?? bests,
    isRanked: comparison !== null,
    yardsticks,
  };
  const outcome = outcomeAt(contest, context.usage);
  const option = bests.find(({ setup }) => setup.engine.id === outcome.engine) ?? null;
  return {
    ...outcome,
    ...confidenceIn(contest, outcome),
    option,
    flips: findFlips(contest, context.usage, outcome.engine),
    contest,
  };
}
