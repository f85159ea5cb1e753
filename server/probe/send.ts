import { StringDecoder } from 'node:string_decoder';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { formatSeconds } from '@/lib/base/format';
import { type Fault, faultOf, faultOfNetworkError } from '@/lib/probe/faults';
import { FIRST_TOKEN_PATIENCE, maxStreamBytes } from '@/lib/probe/limits';
import { believableUsage, type Reply, runawayTokens } from '@/lib/probe/reply';
import { bodyOf, type CompletionRequest, routeOf } from '@/lib/probe/request-body';
import { StreamReader } from '@/lib/probe/stream-reader';
import type { BodyBuffers } from './body-buffers';
import type { Connection } from './connection';

/** Never rejects: a fault is a reply too. Aborting the signal cuts the request off. */
export type Send = (request: CompletionRequest, signal: AbortSignal) => Promise<Reply>;

/** Waiting for the body to end after `[DONE]` lets the socket be used again. */
const END_OF_BODY_GRACE_MS = 250;

type Outcome = Fault | 'completed' | 'cut-off';

export async function sendRequest(
  connection: Connection,
  request: CompletionRequest,
  { signal, stallSeconds, buffers }: { signal: AbortSignal; stallSeconds: number; buffers: BodyBuffers },
): Promise<Reply> {
  const reader = new StreamReader(connection.redact);
  const { delivery } = reader;
  const decoder = new StringDecoder();
  const line = new AbortController();
  let outcome: Outcome | undefined;
  let watchdog: NodeJS.Timeout | undefined;
  let bytes = 0;

  const outcomeOfStream = (): Outcome => reader.end() ?? 'completed';
  const cutOff = () => hangUp('cut-off');

  function hangUp(reason: Outcome): void {
    outcome ??= reason;
    line.abort();
  }

  function hangUpAfter(ms: number, reason: Outcome): void {
    clearTimeout(watchdog);
    watchdog = setTimeout(hangUp, ms, reason);
  }

  const expectTokenWithin = (seconds: number) =>
    hangUpAfter(seconds * 1000, faultOf('stalled', `silent for ${formatSeconds(seconds)}`));

  function onData(part: Buffer): void {
    if (reader.isDone) return;
    const chunksBefore = delivery.chunks;
    reader.feed(decoder.write(part), performance.now());
    bytes += part.length;
    if (reader.fault) hangUp(reader.fault);
    else if (reader.isDone) hangUpAfter(END_OF_BODY_GRACE_MS, outcomeOfStream());
    else if (bytes > maxStreamBytes(request.outputTokens)) hangUp(faultOf('too-large'));
    else if (delivery.chunks > runawayTokens(request.outputTokens)) hangUp('completed');
    else if (chunksBefore === 0 && delivery.chunks > 0) expectTokenWithin(stallSeconds);
    else if (delivery.chunks > chunksBefore) watchdog?.refresh();
  }

  const body = buffers.holding(bodyOf(request));
  signal.addEventListener('abort', cutOff);
  if (signal.aborted) cutOff();
  expectTokenWithin(FIRST_TOKEN_PATIENCE * stallSeconds);
  const startedAtMs = performance.now();
  try {
    await connection.request({ route: routeOf(request.dialect), body, signal: line.signal, onData });
    outcome ??= outcomeOfStream();
  } catch (error) {
    outcome ??= reader.isDone ? outcomeOfStream() : faultOfNetworkError(error);
  }
  const endedAtMs = performance.now();
  if (outcome === 'completed') buffers.release(body);
  clearTimeout(watchdog);
  signal.removeEventListener('abort', cutOff);
  // The pool frees a socket one turn after its reply. A request sent sooner would open another, and time the handshake.
  await nextTurn();
  if (typeof outcome !== 'string') return { status: 'failed', startedAtMs, endedAtMs, fault: outcome };
  // Field by field, which makes a smaller object: a level keeps every reply.
  const { firstTokenAtMs, lastTokenAtMs, chunks, characters, hasStreamedReasoning, finishReason } = delivery;
  return {
    status: outcome,
    startedAtMs,
    endedAtMs,
    firstTokenAtMs,
    lastTokenAtMs,
    chunks,
    characters,
    hasStreamedReasoning,
    finishReason,
    usage: believableUsage(delivery, { bytes: body.length, outputTokens: request.outputTokens }),
  };
}
