import { withFrozenPrices } from '../cost/gpu-price';
import type { Scenario } from '../scenario/schema';

/** Every field and the list prices are written out, so that later defaults and prices leave the file's meaning alone. */
export const toScenarioFile = (scenario: Scenario): string =>
  `${JSON.stringify(withFrozenPrices(scenario), null, 2)}\n`;
