import type { Bill } from '../cost/bill';
import { TIE } from '../cost/staircase';
import type { Context } from '../options/context';
import { isFlagged } from '../options/evidence';
import type { Option } from '../options/pricing';
import type { Comparison } from './comparison';

export type Confidence = 'clear' | 'slight' | 'tie' | 'unranked';

/** Why a lead is no better than slight. */
export type Doubt =
  | 'pair-disagrees'
  | 'sole-survivor'
  | 'another-gpu'
  | 'all-at-once'
  | 'short-prompts'
  | 'light-load'
  | 'within-version-swing'
  | 'flagged-curve'
  | 'assumed-hours';

/** Results move this much between engine and driver versions. */
export const VERSION_SWING = 0.15;

/** A pair that stopped below this share of the planned load says little about that load. */
const LEAST_SHARE_OF_LOAD = 0.5;

/** How far below the other bill this one is. */
export const leadOver = (bill: Bill, other: Bill): number => 1 - bill.totalUsd / other.totalUsd;

/** `runnerUp` is the cheapest set-up of another engine that can win. */
export function confidenceIn(
  option: Option | null,
  runnerUp: Option | null,
  comparison: Comparison | null,
  context: Context,
): { confidence: Confidence; doubt: Doubt | null } {
  if (!option || !comparison) return { confidence: 'unranked', doubt: null };
  const slight = (doubt: Doubt) => ({ confidence: 'slight' as const, doubt });
  const { pair, rivals, missedTarget, isOnAnotherGpu } = comparison;
  const { bill } = option;
  const rival = rivals[0]?.bill;
  if (missedTarget.includes(option.server.engine)) return slight('pair-disagrees');
  if (!rival) return slight('sole-survivor');
  if (rival.totalUsd * TIE < bill.totalUsd) return slight('pair-disagrees');
  if (rival.totalUsd <= bill.totalUsd * TIE) {
    // Beside a far higher bill for every other engine, "tie" would mislead.
    const isFarAhead = runnerUp && leadOver(bill, runnerUp.bill) > VERSION_SWING;
    return isFarAhead ? slight('pair-disagrees') : { confidence: 'tie', doubt: null };
  }

  if (isOnAnotherGpu) return slight('another-gpu');
  if (pair.weakness) return slight(pair.weakness);
  if ((pair.span?.to ?? 0) < option.planned.concurrency * LEAST_SHARE_OF_LOAD) return slight('light-load');
  const leads = [rival, runnerUp?.bill ?? rival].map((other) => leadOver(bill, other));
  if (Math.min(...leads) <= VERSION_SWING) return slight('within-version-swing');
  if (pair.runs.some((run) => isFlagged(run, context.model))) return slight('flagged-curve');
  if (1 - bill.gpusUsd / rival.gpusUsd <= VERSION_SWING) return slight('assumed-hours');
  return { confidence: 'clear', doubt: null };
}
