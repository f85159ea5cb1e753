import { monthlyBill, type Replica, type Usage } from '../cost/bill';
import { tokensPerMonthPerReplica } from '../cost/fleet';

const MAX_STEPS = 120;

/**
 * The cheapest bill among some set-ups, as volume rises from nothing to `maxTokensPerMonth`. Each point holds until
 * the next. Steps too fine to see are sampled.
 */
export function staircase(
  replicas: readonly Replica[],
  usage: Usage,
  maxTokensPerMonth: number,
): { x: number; y: number }[] {
  const volumes = new Set([0, maxTokensPerMonth]);
  for (const { capacityTokPerS } of replicas) {
    const step = tokensPerMonthPerReplica(capacityTokPerS, usage);
    const stride = step * Math.ceil(maxTokensPerMonth / step / MAX_STEPS);
    for (let n = 1; n * stride < maxTokensPerMonth; n++) volumes.add(n * stride);
  }
  const billAbove = (volume: number) =>
    Math.min(
      ...replicas.map(
        (replica) => monthlyBill(replica, { ...usage, outputTokensPerMonth: volume * (1 + 1e-9) }).totalUsd,
      ),
    );
  return [...volumes]
    .sort((a, b) => a - b)
    .map((x) => ({ x, y: billAbove(x) }))
    .filter((point, index, all) => point.y !== all[index - 1]?.y || index === all.length - 1);
}
