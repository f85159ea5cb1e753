import { IN_FRAGMENT, LinkError, tokenIn } from '@/lib/link/address';
import { BENCHMARKS_DATE } from '@/lib/link/benchmarks-date';
import { modelsIn, type OpenedLink, type Opening } from '@/lib/link/opening';
import { readLink } from '@/lib/link/read-link';
import type { Plan } from '@/lib/plan/plan';
import { FIRST_SCENARIO } from '@/lib/scenario/presets';
import { leanCurvesOf } from './benchmarks';
import { planToday } from './plan-today';

export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

/** A parameter that is given twice counts the first time, as it does in the browser. */
const firstOf = (parameter: string | string[] | undefined): string | null => [parameter].flat()[0] ?? null;

/** A page's query as text. Mail and chat mangle the names of parameters too, so a link is not looked up by name. */
export async function queryOf(searchParams: SearchParams): Promise<string> {
  const pairs = Object.entries(await searchParams).map(([name, value]) => `${name}=${firstOf(value)}`);
  return `?${pairs.join('&')}`;
}

export const tokenOf = async (searchParams: SearchParams): Promise<string | null> =>
  tokenIn(await queryOf(searchParams));

function opened(link: OpenedLink): Opening {
  const curvesByModel = Object.fromEntries(modelsIn(link).map((model) => [model, leanCurvesOf(model)]));
  return { state: 'open', link: { ...link, curvesByModel } };
}

/** Opens an address's token. The first scenario is for an address that has none, and for no other. */
export function openingFor(token: string | null): Opening {
  if (token === null)
    return opened({
      scenario: FIRST_SCENARIO,
      pinned: null,
      benchmarksDate: BENCHMARKS_DATE,
      isFromOlderMethod: false,
    });
  if (token === IN_FRAGMENT) return { state: 'in-fragment' };
  try {
    return opened(readLink(`?s=${token}`));
  } catch (error) {
    if (error instanceof LinkError) return { state: 'refused', message: error.message };
    throw error;
  }
}

export const planOfLink = ({ scenario }: OpenedLink): Plan => planToday(scenario);
