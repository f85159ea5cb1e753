import type { Curve } from '@/lib/catalog/schema';
import { CUSTOM_MODEL } from '@/lib/scenario/fields';

/** One model's published curves, which the server has already checked. */
export async function fetchCurves(model: string): Promise<readonly Curve[]> {
  if (model === CUSTOM_MODEL) return [];
  const response = await fetch(`/api/v1/curves/${encodeURIComponent(model)}?lean`);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}
