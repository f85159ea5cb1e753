import { monthlyBill, type Replica, type Usage } from '../cost/bill';
import { tokensPerMonthPerReplica } from '../cost/fleet';

const MAX_STEPS = 120;

/**
 * A set-up's bill as volume rises from nothing to `maxTokensPerMonth`. Each point holds until the next. Steps too fine
 * to see are sampled.
 */
export function staircase(replica: Replica, usage: Usage, maxTokensPerMonth: number): { x: number; y: number }[] {
  const step = tokensPerMonthPerReplica(replica.capacityTokPerS, usage);
  const stride = step * Math.ceil(maxTokensPerMonth / step / MAX_STEPS);
  const volumes = [0];
  for (let n = 1; n * stride < maxTokensPerMonth; n++) volumes.push(n * stride);
  volumes.push(maxTokensPerMonth);
  const billAbove = (volume: number) =>
    monthlyBill(replica, { ...usage, outputTokensPerMonth: volume * (1 + 1e-9) }).totalUsd;
  return volumes
    .map((x) => ({ x, y: billAbove(x) }))
    .filter((point, index, all) => point.y !== all[index - 1]?.y || index === all.length - 1);
}
