import { canonicalJson } from '../base/collections';
import { ENGINES } from '../catalog/catalog';
import { withFrozenPrices } from '../cost/frozen-prices';
import type { Scenario } from '../scenario/schema';
import { queryFor } from './address';
import { BENCHMARKS_DATE } from './benchmarks-date';
import { compress } from './compress';
import { pack } from './contents';
import { LINK_VERSION } from './migrations';
import { formatToken } from './token';

const SURROUNDINGS = {
  benchmarksDate: BENCHMARKS_DATE,
  efforts: Object.fromEntries(ENGINES.map(({ id, change }) => [id, change])),
};

/** The `s` parameter of a link. */
export function tokenFor(scenario: Scenario, pinned: Scenario | null = null): string {
  const contents = {
    ...SURROUNDINGS,
    scenario: withFrozenPrices(scenario),
    pinned: pinned && withFrozenPrices(pinned),
  };
  return formatToken({ version: LINK_VERSION, body: compress(canonicalJson(pack(contents))) });
}

/** `/?s=…`. Give it a plan's `scenario`, whose precision is settled. `pinned` is a second one to compare it with. */
export function linkTo(scenario: Scenario, pinned: Scenario | null = null): string {
  return `/${queryFor(tokenFor(scenario, pinned))}`;
}
