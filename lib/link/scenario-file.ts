import { withFrozenPrices } from '../cost/frozen-prices';
import { MAX_SCENARIO_BYTES } from '../scenario/parse';
import type { Scenario } from '../scenario/schema';

/** Every field and the list prices are written out, so that later defaults and prices leave the file's meaning alone. */
export function toScenarioFile(scenario: Scenario, pinned: Scenario | null = null): string {
  const json = { ...withFrozenPrices(scenario), ...(pinned && { pinned: withFrozenPrices(pinned) }) };
  const indented = `${JSON.stringify(json, null, 2)}\n`;
  // Two scenarios that are full of curves fit the limit only without indentation.
  return new Blob([indented]).size <= MAX_SCENARIO_BYTES ? indented : JSON.stringify(json);
}
