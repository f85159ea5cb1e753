import { choose } from '../advice/choice';
import { oncePer } from '../base/cache';
import { monthlyBill } from '../cost/bill';
import type { Plan } from '../plan/plan';
import { tokensPerMonthPer, type Volume, volumeOf } from '../scenario/volume';
import { stretchesOf, volumeAxis } from './search';

/** The most traffic that a budget buys: 0 if it is below the smallest bill. */
export interface Budget {
  budgetUsd: number;
  outputTokensPerMonth: number;
  /** The same in the scenario's own unit, such as people. */
  volume: Volume;
  /** The bill of the smallest fleet. */
  leastUsd: number;
}

/** Null without a budget, or where nothing meets the target. */
export const budgetOf = oncePer((plan: Plan): Budget | null => {
  const { scenario, market, usage, verdict } = plan;
  const budgetUsd = scenario.budgetUsdPerMonth;
  if (budgetUsd === null || !verdict.option) return null;
  const usdAt = (outputTokensPerMonth: number) => {
    const { offer } = choose(market.staircase, outputTokensPerMonth, plan);
    return offer ? monthlyBill(offer.replica, { ...usage, outputTokensPerMonth }).totalUsd : Infinity;
  };
  const axis = volumeAxis(market.staircase);
  const outputTokensPerMonth =
    stretchesOf(axis, (volume) => usdAt(volume) <= budgetUsd).findLast(({ answer }) => answer)?.to ?? 0;
  const { unit } = volumeOf(scenario);
  const volume = { unit, amount: Math.floor(outputTokensPerMonth / tokensPerMonthPer(unit, scenario)) };
  return { budgetUsd, outputTokensPerMonth, volume, leastUsd: usdAt(axis.min) };
});
