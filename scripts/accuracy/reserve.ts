import rows from '@/data/kv-pools.json';
import { quantile, toDigits } from '@/lib/base/statistics';
import { engineById, gpuById, modelById } from '@/lib/catalog/catalog';
import type { KvPrecision, Precision } from '@/lib/catalog/precision';
import { kvLayoutOf } from '@/lib/performance/kv-layout';
import { kvPoolBytes, type Reserve } from '@/lib/performance/pool';
import type { PoolScore } from '@/lib/performance/scorecard';
import type { Server } from '@/lib/performance/server';
import { PLAIN } from '@/lib/performance/server';
import { fitFactors } from './least-squares';

/** Where the fit starts. */
const PRIOR: Reserve = { runtimeGb: 1, fastLinkGb: 1, bytesPerLogit: 8 };
const PRIOR_STIFFNESS = 0.01;
const NONE: Reserve = { runtimeGb: 0, fastLinkGb: 0, bytesPerLogit: 0 };
const PARTS = Object.keys(PRIOR) as (keyof Reserve)[];

interface PoolLog {
  server: Server;
  poolBytes: number;
  /** A log with something in it that we cannot account for is scored, but not fitted. */
  isFitted: boolean;
}

/** Each logged count charges every layer for every token, windowed or not. */
export const POOL_LOGS: PoolLog[] = rows.map((row) => {
  const server: Server = {
    model: modelById(row.model),
    engine: engineById(row.engine),
    gpu: gpuById(row.gpu),
    ...PLAIN,
    gpusPerReplica: row.gpus,
    precision: row.precision as Precision,
    kvPrecision: row.kvPrecision as KvPrecision,
    memoryFraction: row.memoryFraction,
  };
  const bytesPerToken = kvLayoutOf(server).caches.reduce((total, cache) => total + cache.bytesPerToken, 0);
  return { server, poolBytes: row.kvPoolTokens * bytesPerToken, isFitted: !row.notFittedBecause };
});

export function fitReserve(logs: readonly PoolLog[]): Reserve {
  const observations = logs
    .filter(({ isFitted }) => isFitted)
    .map(({ server, poolBytes }) => {
      const unreserved = kvPoolBytes(server, NONE);
      const terms = PARTS.map((part) => unreserved - kvPoolBytes(server, { ...NONE, [part]: PRIOR[part] }));
      return { terms, measured: unreserved - poolBytes, weight: 1 };
    });
  const factors = fitFactors(observations, PARTS.length, PRIOR_STIFFNESS);
  const reserve = { ...PRIOR };
  for (const [index, part] of PARTS.entries()) reserve[part] = toDigits(PRIOR[part] * (factors[index] ?? 1), 3);
  return reserve;
}

/** Predicts each log from a fit to the others. */
export function scorePools(logs: readonly PoolLog[]): PoolScore {
  const errors = logs.map((log) => {
    const reserve = fitReserve(logs.filter((other) => other !== log));
    return Math.abs(kvPoolBytes(log.server, reserve) / log.poolBytes - 1);
  });
  return {
    logs: logs.length,
    medianError: toDigits(quantile(errors, 0.5) ?? Number.NaN, 3),
    worstError: toDigits(Math.max(...errors), 3),
    logsWithinTenPercent: errors.filter((error) => error <= 0.1).length,
  };
}
