import type { Fault } from './faults';

export interface Usage {
  inputTokens: number | null;
  cachedInputTokens: number | null;
  outputTokens: number;
  reasoningTokens: number | null;
}

/** What a stream has delivered. The text itself is not kept. */
export interface Delivery {
  firstTokenAtMs: number | null;
  lastTokenAtMs: number | null;
  /** Events that carried text. One may hold several tokens. */
  chunks: number;
  characters: number;
  hasStreamedReasoning: boolean;
  finishReason: string | null;
  usage: Usage | null;
}

export interface Span {
  /** When it was sent or, at random arrivals, when it was due. */
  startedAtMs: number;
  endedAtMs: number;
}

/** `cut-off` means that we hung up on a healthy request. */
export type ServedReply = Span & Delivery & { status: 'completed' | 'cut-off' };
type FailedReply = Span & { status: 'failed'; fault: Fault };
export type Reply = ServedReply | FailedReply;

export const NO_DELIVERY: Readonly<Delivery> = {
  firstTokenAtMs: null,
  lastTokenAtMs: null,
  chunks: 0,
  characters: 0,
  hasStreamedReasoning: false,
  finishReason: null,
  usage: null,
};

/** A request that was still waiting for its turn when time ran out. */
export const unsentReply = (span: Span): Reply => ({ status: 'cut-off', ...span, ...NO_DELIVERY });

export const secondsOf = (span: Span): number => (span.endedAtMs - span.startedAtMs) / 1000;

export const ttftMsOf = (reply: ServedReply): number | null =>
  reply.firstTokenAtMs === null ? null : reply.firstTokenAtMs - reply.startedAtMs;

const streamingMsOf = (reply: Delivery): number => (reply.lastTokenAtMs ?? 0) - (reply.firstTokenAtMs ?? 0);

/** Some Ollama releases ignore `max_tokens`. Up to here we wait for the server's count all the same. */
export const runawayTokens = (askedTokens: number): number => askedTokens + Math.max(askedTokens, 256);

/** A token is at least a byte, and a character at most four. */
const MAX_TOKENS_PER_CHARACTER = 4;
/** What a chat template or a gateway's system prompt may add. */
const MAX_ADDED_INPUT_TOKENS = 16_384;

/** The server's counts, unless they are more than the request and its reply could have held. */
export function believableUsage(
  { usage, characters }: Delivery,
  request: { bytes: number; outputTokens: number },
): Usage | null {
  if (!usage) return null;
  const maxOutput = Math.max(runawayTokens(request.outputTokens), MAX_TOKENS_PER_CHARACTER * characters);
  const input = Math.max(usage.inputTokens ?? 0, usage.cachedInputTokens ?? 0);
  return usage.outputTokens <= maxOutput && input <= request.bytes + MAX_ADDED_INPUT_TOKENS ? usage : null;
}

/** The server's count. Without one, a reply that hit the limit is taken to be that long, and any other a token a chunk. */
export const outputTokensOf = (reply: Delivery, askedTokens: number): number =>
  reply.usage?.outputTokens ?? (reply.finishReason === 'length' ? Math.max(askedTokens, reply.chunks) : reply.chunks);

/**
 * The server counted tokens that it made before the first one it showed. Where it does not say so, three signs must
 * agree: many more tokens than chunks, too little text for them, and a silence long enough to have made them in.
 */
function hidesReasoning(reply: ServedReply): boolean {
  if (!reply.usage || reply.hasStreamedReasoning) return false;
  const { outputTokens, reasoningTokens } = reply.usage;
  if (reasoningTokens) return true;
  const msToMakeUnseen = ((outputTokens - reply.chunks) * streamingMsOf(reply)) / (reply.chunks - 1);
  return (
    outputTokens > 1.5 * reply.chunks &&
    reply.characters < 2 * outputTokens &&
    (ttftMsOf(reply) ?? 0) > 0.75 * msToMakeUnseen
  );
}

/** Time per token after the first. Null where the stream does not show it. */
export function tpotMsOf(reply: ServedReply, outputTokens: number): number | null {
  const streamingMs = streamingMsOf(reply);
  return outputTokens < 2 || streamingMs === 0 || hidesReasoning(reply) ? null : streamingMs / (outputTokens - 1);
}

/** Everything that was seen during one level. Warm-up is no part of it. */
export interface LevelRecord {
  concurrency: number;
  peakConcurrency: number;
  replies: readonly Reply[];
  /** How hard our own event loop worked. */
  client: { busyShare: number; delayP99Ms: number };
}
