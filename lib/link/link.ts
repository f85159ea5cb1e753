import { ENGINES } from '../catalog/catalog';
import { withFrozenPrices } from '../cost/gpu-price';
import type { Scenario } from '../scenario/schema';
import { queryFor } from './address';
import { BENCHMARKS_DATE } from './benchmarks-date';
import { compress } from './compress';
import { LINK_VERSION } from './migrations';
import { canonicalJson, patchFrom } from './patch';
import { formatToken } from './token';
import { BASE_SCENARIO, BASE_SURROUNDINGS } from './version-1';

const SURROUNDINGS = {
  benchmarksDate: BENCHMARKS_DATE,
  efforts: Object.fromEntries(ENGINES.map(({ id, change }) => [id, change])),
};

const stored = (scenario: Scenario): unknown => patchFrom(BASE_SCENARIO, withFrozenPrices(scenario));

/** The `s` parameter of a link. */
export function tokenFor(scenario: Scenario, pinned: Scenario | null = null): string {
  const contents = { ...SURROUNDINGS, scenario: stored(scenario), pinned: pinned ? stored(pinned) : undefined };
  return formatToken({ version: LINK_VERSION, body: compress(canonicalJson(patchFrom(BASE_SURROUNDINGS, contents))) });
}

/** `/?s=…`. Give it a plan's `scenario`, whose precision is settled. `pinned` is a second one to compare it with. */
export function linkTo(scenario: Scenario, pinned: Scenario | null = null): string {
  return `/${queryFor(tokenFor(scenario, pinned))}`;
}
