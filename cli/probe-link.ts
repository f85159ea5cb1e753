import { formatList } from '@/lib/base/format';
import { InputError } from '@/lib/base/input-error';
import { modelIdOf, precisionOf } from '@/lib/import/names';
import { linkTo } from '@/lib/link/link';
import type { ProbeResult } from '@/lib/probe/result';
import type { ProbeSettings } from '@/lib/probe/settings';
import { curveOfResult, type Deployment } from '@/lib/probe/to-curve';
import { withProbedCurve } from '@/lib/probe/to-scenario';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { withTraffic } from '@/lib/scenario/edit';
import { MAX_OWN_CURVES } from '@/lib/scenario/limits';
import type { OwnCurve } from '@/lib/scenario/own-curve';
import type { Scenario } from '@/lib/scenario/schema';
import { configuredPublicUrl } from '@/server/public-url';
import type { ProbeOptions } from './probe-options';
import { readRequest } from './read-request';

/** Where `tokenbill serve` listens unless told otherwise. */
const LOCAL_APP = 'http://127.0.0.1:3000';

/** Where a result will be priced. */
export interface Destination {
  /** Null if the user gave none. */
  scenario: Scenario | null;
  appUrl: string;
}

/** Throws now for what would otherwise spoil the link after a long sweep. */
export function destinationOf({ scenario: argument }: ProbeOptions): Destination {
  const scenario = argument === undefined ? null : readRequest(argument).scenario;
  if (scenario && scenario.curves.length >= MAX_OWN_CURVES) {
    throw new InputError(`the scenario has no room for another curve: it holds ${MAX_OWN_CURVES}. Remove some first`);
  }
  const linkedApp = argument && /^https?:/i.test(argument) && URL.canParse(argument) && new URL(argument).origin;
  return { scenario, appUrl: linkedApp || (configuredPublicUrl() ?? LOCAL_APP) };
}

/** What was probed, or else the flags that would say. Hardware and precision are never guessed. */
export function deploymentOf(
  options: ProbeOptions,
  served: Pick<ProbeSettings, 'model' | 'engine'>,
  scenario: Scenario | null,
): { deployment: Deployment | null; missing: string } {
  const { gpu, gpus } = options;
  const { engine } = served;
  const model = options.pricedAs ?? modelIdOf(served.model) ?? scenario?.model;
  const precision = options.precision ?? precisionOf(served.model);
  const flags = { '--gpu': gpu, '--gpus': gpus, '--engine': engine, '--precision': precision, '--priced-as': model };
  return {
    deployment: gpu && gpus && engine && precision && model ? { model, precision, engine, gpu, gpus } : null,
    missing: formatList(Object.entries(flags).flatMap(([flag, value]) => (value ? [] : [flag]))),
  };
}

/** The link opens the scenario at the shape and the target that were asked for, so that the curve answers as measured. */
export function priceResult(
  result: ProbeResult,
  deployment: Deployment | null,
  scenario: Scenario | null,
): { curve: OwnCurve | null; link: string | null } {
  const curve = deployment && curveOfResult(result, deployment);
  if (!curve) return { curve: null, link: null };
  const { asked, sharedPrefixShare, target } = result;
  const probed = withTraffic({ ...(scenario ?? DEFAULT_SCENARIO), target }, { ...asked, sharedPrefixShare });
  return { curve, link: linkTo(withProbedCurve(probed, curve)) };
}
