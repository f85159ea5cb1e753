import { HOURS_PER_MONTH } from '../base/units';
import { billForReplicas, type Replica, replicaUsdPerHour, startsInTime, type Usage, usageAfterStart } from './bill';
import { replicasToCarry, sizedVolumeOf, tokensPerMonthPerReplica, volumeCarried } from './fleet';

/** Bills within this factor of each other count as level. */
export const TIE = 1.02;

/** One set-up at one volume. */
export interface Step<Item> {
  item: Item;
  replicas: number;
  totalUsd: number;
  /** The volume up to which this fleet is enough. */
  upToTokens: number;
  /** What one more replica adds, as a share of the bill. */
  rise: number;
}

/** The bill as volume rises: at each volume, the lowest of some set-ups' own. Volumes are output tokens per month. */
export class Staircase<Item extends { replica: Replica } = { replica: Replica }> {
  /** Cheapest per token first. No bill is below its volume times that price. */
  private readonly flights: { item: Item; tokensPerReplica: number; usdPerToken: number }[];

  private last?: { volume: number; steps: Step<Item>[] };

  /** The volume in `usage` is ignored. */
  constructor(
    readonly items: readonly Item[],
    readonly usage: Usage,
  ) {
    this.flights = items
      .filter(({ replica }) => startsInTime(replica.change, usage))
      .map((item) => {
        const started = usageAfterStart(item.replica.change, usage);
        const tokensPerReplica = tokensPerMonthPerReplica(item.replica.capacityTokPerS, started);
        const paidHours = usage.deadlineHours ? usage.deadlineHours * (1 - started.headroom) : HOURS_PER_MONTH;
        const usdPerToken = (replicaUsdPerHour(item.replica) * paidHours) / tokensPerReplica;
        return { item, tokensPerReplica, usdPerToken };
      })
      .sort((a, b) => a.usdPerToken - b.usdPerToken);
  }

  get cheapestPerToken(): Item | undefined {
    return this.flights[0]?.item;
  }

  /** The cheapest set-up, and then those level with it. */
  stepsAt(outputTokensPerMonth: number): readonly Step<Item>[] {
    // A search asks twice of each volume: for its answer, and for the next step.
    if (this.last?.volume !== outputTokensPerMonth) {
      this.last = { volume: outputTokensPerMonth, steps: this.priceSteps(outputTokensPerMonth) };
    }
    return this.last.steps;
  }

  private priceSteps(outputTokensPerMonth: number): Step<Item>[] {
    const demand = { ...this.usage, outputTokensPerMonth };
    const sizedVolume = sizedVolumeOf(demand);
    const steps: Step<Item>[] = [];
    let limitUsd = Infinity;
    for (const { item, tokensPerReplica, usdPerToken } of this.flights) {
      if (usdPerToken * sizedVolume > limitUsd) break;
      const replicas = replicasToCarry(sizedVolume / tokensPerReplica, demand);
      // Only a batch pays for less than its whole replicas.
      if (!demand.deadlineHours && usdPerToken * tokensPerReplica * replicas > limitUsd) continue;
      const { totalUsd } = billForReplicas(item.replica, replicas, demand);
      if (totalUsd > limitUsd) continue;
      limitUsd = Math.min(limitUsd, totalUsd * TIE);
      const rise = (usdPerToken * tokensPerReplica) / totalUsd;
      steps.push({ item, replicas, totalUsd, upToTokens: volumeCarried(replicas * tokensPerReplica, demand), rise });
    }
    return steps.filter(({ totalUsd }) => totalUsd <= limitUsd).sort((a, b) => a.totalUsd - b.totalUsd);
  }

  /** Infinite where there is no set-up. */
  usdAt(outputTokensPerMonth: number): number {
    return this.stepsAt(outputTokensPerMonth)[0]?.totalUsd ?? Infinity;
  }

  /** The same set-ups with each replica changed, as in a what-if. */
  with(change: (item: Item) => Partial<Replica>): Staircase<Item> {
    const changed = this.items.map((item) => ({ ...item, replica: { ...item.replica, ...change(item) } }));
    return new Staircase(changed, this.usage);
  }
}
