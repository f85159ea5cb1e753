import { LinkError } from '@/lib/link/address';
import { type LoadedLink, modelsIn, type Opening } from '@/lib/link/opening';
import { readLink } from '@/lib/link/read-link';
import { fetchCurves } from '../fetch-curves';

/** Opens a link in the browser. Import this on demand: it brings the schema with it. */
export async function openAddress(address: string, known: LoadedLink['curvesByModel'] = {}): Promise<Opening> {
  try {
    const link = readLink(address);
    const curves = modelsIn(link).map(async (model) => [model, known[model] ?? (await fetchCurves(model))]);
    return { state: 'open', link: { ...link, curvesByModel: Object.fromEntries(await Promise.all(curves)) } };
  } catch (error) {
    if (error instanceof LinkError) return { state: 'refused', message: error.message };
    throw error;
  }
}
