import { BYTES_PER_VALUE } from '../catalog/precision';
import type { Curve } from '../catalog/schema';
import { loadPointsOf } from './load-points';
import type { Warning } from './reasons';
import type { Server } from './server';
import { isSpeculative } from './server';

type Hardware = Pick<Server, 'model' | 'gpu' | 'gpusPerReplica' | 'precision'>;

/** Each token of a stream reads every active weight once, so memory bandwidth caps its speed. */
export function maxTokPerSPerStream({ model, gpu, gpusPerReplica, precision }: Hardware): number {
  return (gpusPerReplica * gpu.bandwidthGbPerS) / (model.activeParamsB * BYTES_PER_VALUE[precision]);
}

/** Speculative decoding makes several tokens from one read of the weights, so the cap does not bind it. */
export function hardwareLimitWarning(curve: Curve, hardware: Hardware): Warning | null {
  if (isSpeculative(curve)) return null;
  // In a split deployment, a stream has one decode worker's bandwidth.
  const { decodeGpus = hardware.gpusPerReplica, decodeWorkers = 1 } = curve.disaggregated ?? {};
  const limit = (maxTokPerSPerStream(hardware) * decodeGpus) / decodeWorkers / hardware.gpusPerReplica;
  let claimed = 0;
  for (const point of loadPointsOf(curve)) claimed = Math.max(claimed, point.outputTokPerS / point.concurrency);
  if (claimed <= limit) return null;
  return {
    code: 'exceeds-hardware-limit',
    claimedTokPerS: claimed,
    limitTokPerS: limit,
  };
}
