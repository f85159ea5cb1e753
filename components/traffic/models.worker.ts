import { plansOfModel } from '@/lib/analysis/compare-models';
import { dayAt } from '@/lib/base/day';
import type { Curve } from '@/lib/catalog/schema';
import { type ModelRow, modelRowOf } from '@/lib/wording/model-table';
import { fetchCurves } from '../fetch-curves';

export interface Job {
  /** A scenario as JSON, which also tells an answer to it from an answer to an earlier one. */
  question: string;
  model: string;
}

export interface Report extends Job {
  /** Null if the model's curves did not load. */
  rows: ModelRow[] | null;
}

const curvesByModel = new Map<string, readonly Curve[]>();

async function rowsFor({ question, model }: Job): Promise<ModelRow[]> {
  const curves = curvesByModel.get(model) ?? (await fetchCurves(model));
  curvesByModel.set(model, curves);
  return plansOfModel(JSON.parse(question), model, curves, dayAt(Date.now())).map(modelRowOf);
}

self.onmessage = async ({ data: job }: MessageEvent<Job>) =>
  self.postMessage({ ...job, rows: await rowsFor(job).catch(() => null) } satisfies Report);
