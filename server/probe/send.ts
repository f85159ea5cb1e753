import { StringDecoder } from 'node:string_decoder';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { formatSeconds } from '@/lib/format';
import { type Fault, faultOf, faultOfNetworkError } from '@/lib/probe/faults';
import { FIRST_TOKEN_PATIENCE, maxStreamBytes } from '@/lib/probe/limits';
import type { Reply } from '@/lib/probe/reply';
import { bodyOf, type CompletionRequest, routeOf } from '@/lib/probe/request-body';
import { StreamReader } from '@/lib/probe/stream-reader';
import type { Connection } from './connection';

/** Never rejects: a fault is a reply too. Aborting the signal cuts the request off. */
export type Send = (request: CompletionRequest, signal: AbortSignal) => Promise<Reply>;

/** Waiting for the body to end after `[DONE]` lets the socket be used again. */
const END_OF_BODY_GRACE_MS = 250;

/** Some Ollama releases ignore `max_tokens`. Up to here we wait for the server's count all the same. */
const runawayChunks = (outputTokens: number): number => outputTokens + Math.max(outputTokens, 256);

type Outcome = Fault | 'completed' | 'cut-off';

export async function sendRequest(
  connection: Connection,
  request: CompletionRequest,
  { signal, stallSeconds }: { signal: AbortSignal; stallSeconds: number },
): Promise<Reply> {
  const reader = new StreamReader(connection.redact);
  const { delivery } = reader;
  const hangUp = new AbortController();
  const { promise: interrupted, interrupt } = interruption();
  const cutOff = () => interrupt('cut-off');
  const stallAfter = (seconds: number) =>
    setTimeout(() => interrupt(faultOf('stalled', `silent for ${formatSeconds(seconds)}`)), seconds * 1000);
  let watchdog = stallAfter(FIRST_TOKEN_PATIENCE * stallSeconds);

  function watch(next: NodeJS.Timeout): void {
    clearTimeout(watchdog);
    watchdog = next;
  }

  async function read(body: string): Promise<Outcome> {
    const decoder = new StringDecoder();
    let bytes = 0;
    for await (const part of await connection.request(routeOf(request.dialect), hangUp.signal, body)) {
      const { chunks } = delivery;
      const wasDone = reader.isDone;
      reader.feed(decoder.write(part), performance.now());
      bytes += part.length;
      if (reader.fault) return reader.fault;
      if (bytes > maxStreamBytes(request.outputTokens)) return faultOf('too-large');
      if (delivery.chunks > runawayChunks(request.outputTokens)) return 'completed';

      if (reader.isDone && !wasDone) watch(setTimeout(() => interrupt(ending()), END_OF_BODY_GRACE_MS));
      else if (chunks === 0 && delivery.chunks > 0) watch(stallAfter(stallSeconds));
      else if (delivery.chunks > chunks) watchdog.refresh();
    }
    return ending();
  }

  const ending = (): Outcome => reader.end() ?? 'completed';

  const body = bodyOf(request);
  signal.addEventListener('abort', cutOff);
  const startedAtMs = performance.now();
  // The race matters while a socket is still connecting, when an abort alone would not end the wait.
  const outcome = signal.aborted
    ? 'cut-off'
    : await Promise.race([
        interrupted,
        read(body).catch((error) => (reader.isDone ? ending() : faultOfNetworkError(error))),
      ]);
  const span = { startedAtMs, endedAtMs: performance.now() };
  clearTimeout(watchdog);
  signal.removeEventListener('abort', cutOff);
  hangUp.abort();
  // The pool frees a socket one turn after its reply. A request sent sooner would open another, and time the handshake.
  await nextTurn();
  return typeof outcome === 'string'
    ? { status: outcome, ...span, ...delivery }
    : { status: 'failed', ...span, fault: outcome };
}

/** `Promise.withResolvers`, which Node 20 lacks. */
function interruption(): { promise: Promise<Outcome>; interrupt: (outcome: Outcome) => void } {
  let interrupt = (_outcome: Outcome) => {};
  const promise = new Promise<Outcome>((resolve) => {
    interrupt = resolve;
  });
  return { promise, interrupt };
}
