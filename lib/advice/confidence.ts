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
  | 'pair-is-level'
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
const leadOver = (bill: Bill, other: Bill): number => 1 - bill.totalUsd / other.totalUsd;

interface Grounds {
  option: Option | null;
  /** The cheapest eligible set-up of another engine. */
  runnerUp: Option | null;
  /** Whether their bills are level, so that something else chose between them. */
  isLevel: boolean;
  comparison: Comparison | null;
}

export function confidenceIn(
  { option, runnerUp, isLevel, comparison }: Grounds,
  context: Context,
): { confidence: Confidence; doubt: Doubt | null } {
  if (!option || !comparison) return { confidence: 'unranked', doubt: null };
  const slight = (doubt: Doubt) => ({ confidence: 'slight' as const, doubt });
  const { pair, rivals, missedTarget, isOnAnotherGpu } = comparison;
  const { bill } = option;
  const rival = rivals[0]?.bill;
  if (missedTarget.includes(option.server.engine)) return slight('pair-disagrees');
  if (rival && rival.totalUsd * TIE < bill.totalUsd) return slight('pair-disagrees');
  if (isLevel) return { confidence: 'tie', doubt: null };
  if (!rival) return slight('sole-survivor');
  if (rival.totalUsd <= bill.totalUsd * TIE) return slight('pair-is-level');

  if (isOnAnotherGpu) return slight('another-gpu');
  if (pair.weakness) return slight(pair.weakness);
  if ((pair.span?.to ?? 0) < option.planned.concurrency * LEAST_SHARE_OF_LOAD) return slight('light-load');
  const leads = [rival, runnerUp?.bill ?? rival].map((other) => leadOver(bill, other));
  if (Math.min(...leads) <= VERSION_SWING) return slight('within-version-swing');
  if (pair.runs.some((run) => isFlagged(run, context.model))) return slight('flagged-curve');
  if (1 - bill.gpusUsd / rival.gpusUsd <= VERSION_SWING) return slight('assumed-hours');
  return { confidence: 'clear', doubt: null };
}
