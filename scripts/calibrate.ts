import { writeFileSync } from 'node:fs';
import { isTrusted } from '@/lib/performance/published';
import { allCurves } from '@/server/benchmarks';
import { fitCalibration } from './accuracy/fit';

const PATH = 'data/calibration.json';

const curves = allCurves();
const json = JSON.stringify(fitCalibration(curves), null, 2);
// One adjustment a line.
writeFileSync(PATH, `${json.replace(/\[[^\]]*\]/g, (list) => list.replace(/\s/g, ''))}\n`);
console.log(`Fitted ${curves.filter(isTrusted).length} curves and wrote ${PATH}. Now run: npm run scorecard`);
