import type { Coefficients, Groups, TtftCoefficients } from '@/lib/performance/calibration';
import type { Spread } from './adjustments';

/** Where the fit starts, and where a coefficient stays if no measurement speaks about it. */
export const PRIOR: Coefficients = {
  stepUs: 500,
  layerUs: 30,
  layerWidthUs: 10,
  expertLayerUs: 40,
  attentionStageUs: 20,
  allReduceUs: 10,
  slowLinkUs: 10,
  smallGpuUs: 10,
  fp8ExpertLayerUs: 20,
  indexerUs: 20,
  expertSliceFactor: 0.05,
  weightReadFactor: 1.2,
  expertReadFactor: 1.2,
  kvReadFactor: 1.2,
  batchGrowthUs: 3,
  expertGrowthUs: 2,
  sequenceUs: 10,
  computeFactor: 1.5,
  expertComputeFactor: 1.5,
  thinSliceFactor: 0.5,
  lostSavingShare: 0.1,
  linkFactor: 1,
  activationPasses: 10,
  routingPasses: 3,
  prefillLayerUs: 100,
  attentionFactor: 2,
  decodeAttentionFactor: 0.5,
  sparseAttentionFactor: 2,
  indexFactor: 1.5,
  indexBytesPerPair: 25,
  allToAllUs: 40,
  allToAllFactor: 1.5,
  networkFactor: 1,
  contextExchangeUs: 15,
  contextLinkFactor: 1,
  verifyUs: 1000,
  draftUs: 500,
  draftRequestUs: 10,
};

export const TTFT_PRIOR: TtftCoefficients = {
  fixedMs: 10,
  ownPrefills: 1,
  chunkPrefills: 0.3,
  busyPrefills: 1,
  otherPrefills: 0.05,
  steps: 4,
  queueShare: 1,
};

export const SPREADS: Record<keyof Groups, Spread> = {
  vendor: [0.05, 0.05],
  generation: [0.04, 0.04],
  gpu: [0.04, 0.04],
  engine: [0.03, 0.04],
  model: [0.03, 0.05],
  modelOnCount: [0.03, 0.06],
  modelOnEngine: [0.03, 0.04],
  modelOnGeneration: [0.03, 0.05],
  modelOnGpu: [0.02, 0.03],
  stack: [0.05, 0.08],
};

export const TECHNIQUE_SPREADS: Record<'technique' | 'onEngine' | 'onModel' | 'onStack', Spread> = {
  technique: [0.1, 0.1],
  onEngine: [0.05, 0.05],
  onModel: [0.05, 0.05],
  onStack: [0.05, 0.08],
};

/** Factors that say nothing of any other server, so that a run's settings and versions are not taken for its GPU's. */
export const OWN_SPREADS = {
  run: [0.07, 0.1],
  /** A server on default settings may be several times slower than a tuned one. */
  untunedRun: [0.5, 0.5],
  /** A burst also times the front end, and its own last requests. */
  allAtOnceRun: [0.25, 0.15],
  /** What one lab's bursts of one model on one GPU share, so that its engines keep their ratio. */
  allAtOnceVisit: [0.5, 0.5],
  /** What a model's runs share that are older than its newest, since engines get faster at it. */
  dated: [0.05, 0.05],
  /** Of a lab that does not say how it set its servers up. */
  lab: [0.25, 0.15],
} satisfies Record<string, Spread>;
