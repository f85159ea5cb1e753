import { billForReplicas, type Replica, type Usage } from './bill';
import { replicasPerMachine, tokensPerMonthPerReplica } from './fleet';

/** Output tokens a month. Between the two, each new machine puts the API back in front for a while. */
export interface ApiBreakEven {
  /** Just above this, self-hosting is cheaper for the first time. */
  first: number;
  /** Above this, it stays cheaper. */
  lasting: number;
}

/** Where a staircase of replicas drops below an API's straight line. Null if it never does. */
export function apiBreakEven(replica: Replica, usage: Usage, apiUsdPerMillionOutput: number): ApiBreakEven | null {
  const apiUsdPerToken = apiUsdPerMillionOutput / 1e6;
  const stepTokens = tokensPerMonthPerReplica(replica.capacityTokPerS, usage);
  const ownUsd = (replicas: number) => billForReplicas(replica, replicas, usage).totalUsd;
  const apiUsd = (replicas: number) => replicas * stepTokens * apiUsdPerToken;

  // Every full machine gains the same on the API, so division finds the machine and only its replicas are walked.
  const lot = replicasPerMachine(replica);
  const gainUsd = apiUsd(lot) - (ownUsd(lot) - ownUsd(0));
  if (gainUsd <= 0) return null;
  const replicasOf = (machine: number) => Array.from({ length: lot }, (_, index) => (machine - 1) * lot + index + 1);

  const firstMachine = Math.max(Math.ceil(usage.minReplicas / lot), Math.floor(ownUsd(0) / gainUsd) + 1);
  const firstAhead = replicasOf(firstMachine).find((n) => n >= usage.minReplicas && ownUsd(n) < apiUsd(n));
  const first = firstAhead ?? firstMachine * lot;
  const lastBehind = replicasOf(Math.ceil(ownUsd(1) / gainUsd)).findLast((n) => ownUsd(n) > apiUsd(n - 1));
  return { first: ownUsd(first) / apiUsdPerToken, lasting: ownUsd(Math.max(first, lastBehind ?? 0)) / apiUsdPerToken };
}
