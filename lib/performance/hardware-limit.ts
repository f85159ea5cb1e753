import { formatNumber } from '../base/format';
import { BYTES_PER_VALUE } from '../catalog/precision';
import type { Curve } from '../catalog/schema';
import { loadPointsOf } from './load-points';
import type { Setup, Warning } from './types';

export const EXCEEDS_HARDWARE_LIMIT = 'exceeds-hardware-limit';

type Hardware = Pick<Setup, 'model' | 'gpu' | 'gpusPerReplica' | 'precision'>;

/** Each token of a stream reads every active weight once, so memory bandwidth caps its speed. */
export function maxTokPerSPerStream({ model, gpu, gpusPerReplica, precision }: Hardware): number {
  return (gpusPerReplica * gpu.bandwidthGbPerS) / (model.activeParamsB * BYTES_PER_VALUE[precision]);
}

export const isSpeculative = (curve: Curve): boolean => curve.speculative !== undefined && curve.speculative !== 'none';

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
    code: EXCEEDS_HARDWARE_LIMIT,
    message:
      `This curve reports ${formatNumber(claimed)} tokens/s for one stream, but memory bandwidth allows about ` +
      `${formatNumber(limit)} without speculative decoding. Do not budget on it until you have measured it.`,
  };
}
