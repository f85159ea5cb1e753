import type { TtftPercentile } from './types';

export type Technique = 'dp-attention' | 'context-parallel' | 'pipeline-parallel' | 'speculation' | 'offload';

/** Why a server cannot serve a workload. `lib/wording/reasons.ts` words these, with the server at hand. */
export type Reason =
  | { code: 'gpu-unsupported' | 'attention-unsupported' | 'precision-unsupported' | 'heads-do-not-split' }
  | { code: 'technique-unsupported'; technique: Technique }
  | { code: 'blocks-do-not-split'; width: number; gpus: number }
  | { code: 'experts-do-not-split' | 'non-nvidia' | 'starts-too-late' }
  | { code: 'context-too-long' | 'does-not-fit'; requestTokens: number }
  | { code: 'not-measured'; pinnedSource: string | null }
  | { code: 'load-not-measured'; fromConcurrency: number; toConcurrency: number }
  | { code: 'target-missed'; percentile: TtftPercentile; bestTtftMs?: number; bestTokPerS?: number };

export type Unavailable = Reason & { evidence: 'unavailable' };

export const unavailable = (reason: Reason): Unavailable => ({ evidence: 'unavailable', ...reason });

export const isUnavailable = (result: object): result is Unavailable =>
  'evidence' in result && result.evidence === 'unavailable';

/** What to know before trusting a figure. */
export type Warning =
  | { code: 'support-unconfirmed' | 'sparse-fallback' | 'weight-only' | 'kv-cache-uncertain' }
  | { code: 'multi-node' | 'ttft-unchecked' }
  | { code: 'tight-fit'; poolGb: number; longestRequestTokens: number }
  | { code: 'beyond-measured-prompts'; longestTokens: number }
  | { code: 'exceeds-hardware-limit'; claimedTokPerS: number; limitTokPerS: number }
  | { code: 'slowed-like-yours'; timeFactor: number; ttftFactor: number }
  | { code: 'measured-but-doubted'; doubt: Reason };
