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

interface Span {
  startedAtMs: number;
  endedAtMs: number;
}

/** `cut-off` means that we hung up on a healthy request. */
export type ServedReply = Span & Delivery & { status: 'completed' | 'cut-off' };
type FailedReply = Span & { status: 'failed'; fault: Fault };
export type Reply = ServedReply | FailedReply;

export const ttftMsOf = (reply: ServedReply): number | null =>
  reply.firstTokenAtMs === null ? null : reply.firstTokenAtMs - reply.startedAtMs;

const streamingMsOf = (reply: Delivery): number => (reply.lastTokenAtMs ?? 0) - (reply.firstTokenAtMs ?? 0);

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
