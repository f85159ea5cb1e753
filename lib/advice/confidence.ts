import type { Option } from '../options/pricing';
import { shapeRatio } from '../performance/choose-curve';
import { EXCEEDS_HARDWARE_LIMIT } from '../performance/hardware-limit';
import { pointAt } from '../performance/interpolate';
import { loadPointsOf } from '../performance/load-points';
import type { Workload } from '../performance/types';
import { type Contest, leadOver, type Outcome, standingsAt } from './contest';

export type Confidence = 'clear' | 'slight' | 'tie' | 'unranked';

/** Why a lead is no better than slight. */
export type Doubt = 'within-version-swing' | 'flagged-curve' | 'scaled-curve' | 'assumed-hours' | 'sole-survivor';

/** Results move this much between engine and driver versions. */
export const VERSION_SWING = 0.15;
const MAX_SCALING = 1.1;

function isScaledFar({ curve, point }: Option, workload: Workload): boolean {
  if (curve.evidence !== 'scaled' || !curve.basis) return false;
  const measured = pointAt(loadPointsOf(curve.basis), point.concurrency);
  const moved = measured ? point.outputTokPerS / measured.outputTokPerS : Infinity;
  return Math.max(shapeRatio(curve.basis, workload), moved, 1 / moved) > MAX_SCALING;
}

function doubtAbout({ context, options }: Contest, { standings: [winner, runnerUp] }: Outcome): Doubt | null {
  if (!winner || !runnerUp) return 'sole-survivor';
  if (leadOver(winner.bill, runnerUp.bill) <= VERSION_SWING) return 'within-version-swing';
  const pair = [winner.option, runnerUp.option];
  if (pair.some(({ warnings }) => warnings.some(({ code }) => code === EXCEEDS_HARDWARE_LIMIT))) return 'flagged-curve';
  if (pair.some((option) => isScaledFar(option, context.workload))) return 'scaled-curve';
  const [first, second] = standingsAt(options, { ...context.usage, engineerHourUsd: 0 });
  const holdsOnGpus = first?.engine === winner.engine && second && leadOver(first.bill, second.bill) > VERSION_SWING;
  return holdsOnGpus ? null : 'assumed-hours';
}

export function confidenceIn(contest: Contest, outcome: Outcome): { confidence: Confidence; doubt: Doubt | null } {
  if (outcome.decidedBy === 'rule-of-thumb') return { confidence: 'unranked', doubt: null };
  if (outcome.decidedBy === 'tie-break') return { confidence: 'tie', doubt: null };
  const doubt = doubtAbout(contest, outcome);
  return { confidence: doubt ? 'slight' : 'clear', doubt };
}
