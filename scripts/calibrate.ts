import { unique } from '@/lib/base/collections';
import type { Calibration } from '@/lib/performance/calibration';
import { allCurves } from '@/server/benchmarks';
import { fitCalibration } from './accuracy/fit';
import { allSeries } from './accuracy/series';
import { writeData } from './accuracy/write-data';

const curves = allCurves();
const series = allSeries(curves);
const calibration: Calibration = {
  measuredModels: unique(curves.map(({ model }) => model)),
  gpusWithRuns: unique(curves.map(({ gpu }) => gpu)),
  ...fitCalibration(series),
};
writeData('calibration', calibration);
console.log(`Fitted ${series.flatMap(({ points }) => points).length} points. Now run: npm run scorecard`);
