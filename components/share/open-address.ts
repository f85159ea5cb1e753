import { LinkError } from '@/lib/link/address';
import { type LoadedLink, modelsIn, type Opening } from '@/lib/link/opening';
import { readLink } from '@/lib/link/read-link';
import type { Scenarios } from '@/lib/scenario/file';
import { fetchCurves } from '../fetch-curves';

type CurvesByModel = LoadedLink['curvesByModel'];

export async function curvesFor(scenarios: Scenarios, known: CurvesByModel = {}): Promise<CurvesByModel> {
  const curves = modelsIn(scenarios).map(async (model) => [model, known[model] ?? (await fetchCurves(model))]);
  return Object.fromEntries(await Promise.all(curves));
}

/** Opens a link in the browser. Import this on demand: it brings the schema with it. */
export async function openAddress(address: string, known: CurvesByModel = {}): Promise<Opening> {
  try {
    const link = readLink(address);
    return { state: 'open', link: { ...link, curvesByModel: await curvesFor(link, known) } };
  } catch (error) {
    if (error instanceof LinkError) return { state: 'refused', message: error.message };
    throw error;
  }
}
