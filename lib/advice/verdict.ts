import type { Engine } from '../catalog/schema';
import type { Context } from '../options/context';
import type { Market } from '../options/market';
import type { Option } from '../options/pricing';
import { type Choice, choose, isUnrunBuild } from './choice';
import { type Comparison, compare } from './comparison';
import { type Confidence, confidenceIn, type Doubt } from './confidence';

export interface Verdict extends Omit<Choice, 'offer'> {
  engine: string | null;
  option: Option | null;
  /** The cheapest eligible set-up of another engine. A build that nobody ran comes last. */
  runnerUp: Option | null;
  comparison: Comparison | null;
  confidence: Confidence;
  doubt: Doubt | null;
}

export interface EngineSummary {
  engine: Engine;
  /** The verdict, else its cheapest eligible set-up, else its cheapest. */
  best: Option | null;
}

/** `options` are the market's offers at the user's volume, cheapest first. */
export function reachVerdict(context: Context, { staircase }: Market, options: readonly Option[]): Verdict {
  const { offer, ...choice } = choose(staircase, context.usage.outputTokensPerMonth, context);
  const option = options.find(({ key }) => key === offer?.sizing.key) ?? null;
  const engine = option?.server.engine;
  const rivals = options.filter(({ server, exclusion }) => !exclusion && server.engine !== engine);
  const runnerUp = rivals.find((rival) => !isUnrunBuild(rival)) ?? rivals[0] ?? null;
  const comparison = option && compare(option, context);
  const sureness = confidenceIn({ option, runnerUp, isLevel: choice.tieBreak !== null, comparison }, context);
  return { ...choice, ...sureness, engine: engine?.id ?? null, option, runnerUp, comparison };
}

export function summariseEngines({ engines }: Context, options: readonly Option[], verdict: Verdict): EngineSummary[] {
  return engines.map((engine) => {
    const own = options.filter(({ server }) => server.engine === engine);
    const best = own.find((option) => option === verdict.option) ?? own.find(({ exclusion }) => !exclusion);
    return { engine, best: best ?? own.find(({ exclusion }) => exclusion === 'not-your-run') ?? own[0] ?? null };
  });
}
