import { minBy } from '../base/collections';
import { MS_PER_DAY } from '../base/units';
import { gpuById } from '../catalog/catalog';
import type { Engine } from '../catalog/schema';
import { priceOf } from '../cost/gpu-price';
import type { Context } from '../options/context';
import { isSized, ownIfAny, type Sizing, sizeSetups, tokPerSPerGpu } from '../options/sizing';

export const OLD_AFTER_DAYS = 90;

export const isOld = (isoDate: string, nowMs: number): boolean =>
  Math.floor((nowMs - Date.parse(isoDate)) / MS_PER_DAY) > OLD_AFTER_DAYS;

export interface GpuYield {
  option: Sizing;
  tokPerSPerGpu: number;
  usdPerGpuHour: number | null;
}

/** The most that an engine is planned to get from each card. Null if it misses the target. */
export function yieldOf(gpu: string, engine: Engine, context: Context): GpuYield | null {
  const layouts = sizeSetups({ ...context, engines: [engine], gpus: [gpuById(gpu)] }).filter(isSized);
  const option = minBy(ownIfAny(layouts), (layout) => [-tokPerSPerGpu(layout)]);
  if (!option) return null;
  return {
    option,
    tokPerSPerGpu: tokPerSPerGpu(option),
    usdPerGpuHour: priceOf(gpu, context.scenario)?.(option.server.gpusPerReplica)?.usdPerGpuHour ?? null,
  };
}

/** The second GPU over the first. It is the cheaper per token when `throughput` exceeds `price`. */
export function ratiosOf(first: GpuYield, second: GpuYield): { throughput: number; price: number | null } {
  return {
    throughput: second.tokPerSPerGpu / first.tokPerSPerGpu,
    price: first.usdPerGpuHour && second.usdPerGpuHour && second.usdPerGpuHour / first.usdPerGpuHour,
  };
}
