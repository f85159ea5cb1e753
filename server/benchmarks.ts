// Relative imports: this file's type declarations ship in the package, where `@/` means nothing.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { oncePer } from '../lib/base/cache';
import { groupBy } from '../lib/base/collections';
import { twinsOf } from '../lib/catalog/architecture';
import { SOURCES } from '../lib/catalog/catalog';
import { type Curve, storedCurveSchema } from '../lib/catalog/schema';
import { packageRoot } from './package-root';

function readSource(source: string): Curve[] {
  const path = join(/* turbopackIgnore: true */ packageRoot(), 'data', 'benchmarks', `${source}.json`);
  const parsed = z.array(storedCurveSchema).safeParse(JSON.parse(readFileSync(path, 'utf8')));
  if (!parsed.success) throw new Error(`${path} is not valid:\n${z.prettifyError(parsed.error)}`);
  return parsed.data.map((curve) => ({ source, origin: 'published', ...curve }));
}

const familyOf = (model: string): string => twinsOf(model)[0] ?? model;

const NO_CURVES: readonly Curve[] = [];

let loaded: { all: Curve[]; byModel: Map<string, Curve[]> } | undefined;

function load(): NonNullable<typeof loaded> {
  if (!loaded) {
    const all = SOURCES.flatMap((source) => readSource(source.id));
    loaded = { all, byModel: groupBy(all, (curve) => familyOf(curve.model)) };
  }
  return loaded;
}

export const allCurves = (): readonly Curve[] => load().all;

/** With those of every model that has the same architecture. */
export const curvesOfModel = (model: string): readonly Curve[] => load().byModel.get(familyOf(model)) ?? NO_CURVES;

const lean = oncePer((curves: readonly Curve[]): readonly Curve[] =>
  curves.map(({ nominalShape, points, ...conditions }) => ({
    ...conditions,
    points: points.map(({ concurrency, outputTokPerS, ttftMs, tpotMs }) =>
      outputTokPerS ? { concurrency, outputTokPerS, ttftMs } : { concurrency, ttftMs, tpotMs },
    ),
  })),
);

/** For the browser: only the figures that a plan reads. */
export const leanCurvesOf = (model: string): readonly Curve[] => lean(curvesOfModel(model));
