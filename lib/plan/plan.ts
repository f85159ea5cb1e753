import { type CompileTax, compileTaxOf } from '../advice/compile-tax';
import { type EngineSummary, reachVerdict, summariseEngines, type Verdict } from '../advice/verdict';
import type { Curve } from '../catalog/schema';
import { priceOf } from '../cost/gpu-price';
import { evaluateCandidates } from '../options/candidates';
import { type Comparison, findComparison } from '../options/comparison';
import { type Context, contextOf } from '../options/context';
import { byCautiousBill, type Option, priceOption } from '../options/pricing';
import { isSized, type RuledOut, type SizedOption } from '../options/sizing';
import type { Scenario } from '../scenario/schema';

/** An answer, with every input that produced it. */
export interface Plan extends Context {
  verdict: Verdict;
  summaries: EngineSummary[];
  comparison: Comparison<Option> | null;
  compileTax: CompileTax | null;
  /** Cheapest first, by the cautious end of each range. */
  options: Option[];
  /** They meet the target, but their GPU has no price. */
  unpriced: SizedOption[];
  ruledOut: RuledOut[];
}

/** scenario → candidates → curve → operating point → fleet → bill → verdict. `published` holds the model's curves. */
export function plan(scenario: Scenario, published: readonly Curve[]): Plan {
  const context = contextOf(scenario, published);
  const prices = new Map(context.gpus.map((gpu) => [gpu, priceOf(gpu.id, scenario)]));
  const withPrice = (sized: SizedOption): Option[] => {
    const price = prices.get(sized.setup.gpu)?.(sized.setup.gpusPerReplica);
    return price ? [priceOption(sized, price, context)] : [];
  };

  const candidates = evaluateCandidates(context);
  const sized = candidates.filter(isSized);
  const options = sized.flatMap(withPrice).sort(byCautiousBill);

  const found = findComparison({ ...context, gpus: context.gpus.filter((gpu) => prices.get(gpu)) });
  const comparison = found && { ...found, entries: found.entries.flatMap(withPrice) };
  const summaries = summariseEngines(context, options, comparison);
  const verdict = reachVerdict(context, options, summaries, comparison);
  return {
    ...context,
    verdict,
    summaries,
    comparison,
    compileTax: compileTaxOf(context, verdict),
    options,
    unpriced: sized.filter(({ setup }) => !prices.get(setup.gpu)),
    ruledOut: candidates.filter((candidate) => !isSized(candidate)),
  };
}
