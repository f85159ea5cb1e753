import { onTestFinished } from 'vitest';
import { parseEndpoint } from '@/lib/probe/endpoint';
import { parseProbeSettings } from '@/lib/probe/parse-settings';
import { StreamReader } from '@/lib/probe/stream-reader';
import { summariseLevel } from '@/lib/probe/summarise';
import { openConnection } from '@/server/probe/connection';
import { runProbe } from '@/server/probe/run-probe';
import { event, startMockEngine } from '../../support/mock-engine';

export const DONE = 'data: [DONE]\n\n';
export const delta = (fields, finish_reason = null) => event({ choices: [{ delta: fields, finish_reason }] });
export const usage = (completion_tokens, more = {}) =>
  event({ choices: [], usage: { prompt_tokens: 100, completion_tokens, ...more } });

/** So many copies of a piece, evenly spaced from one time to another. */
export const spread = (count, fromMs, toMs, piece) =>
  Array.from({ length: count }, (_, i) => [fromMs + ((toMs - fromMs) * i) / (count - 1), piece]);

/** Plays `[milliseconds, text]` pieces to the reader, for a request that began at 0. */
export function replyOf(pieces, status = 'completed') {
  const reader = new StreamReader((text) => text);
  for (const [atMs, text] of pieces) reader.feed(text, atMs);
  const span = { startedAtMs: 0, endedAtMs: pieces.at(-1)[0] };
  const fault = status === 'completed' && reader.end();
  return fault ? { status: 'failed', ...span, fault } : { status, ...span, ...reader.delivery };
}

export const plainReply = (tokens, firstMs, lastMs) =>
  replyOf([...spread(tokens, firstMs, lastMs, delta({ content: ' word' })), [lastMs, usage(tokens) + DONE]]);

export const NO_TARGET = { ttftMs: null, ttftPercentile: 'typical', tokPerSPerUser: null };

export function runOf(replies, asked = {}, record = {}) {
  const client = { busyShare: 0.1, delayP99Ms: 11 };
  return summariseLevel(
    { concurrency: replies.length, peakConcurrency: replies.length, replies, client, ...record },
    { inputTokens: 100, outputTokens: 100, target: NO_TARGET, ...asked },
  );
}

export const codesOf = ({ warnings }) => warnings.map((warning) => warning.code);

export async function mockEngine(options = {}) {
  const engine = await startMockEngine(options);
  onTestFinished(engine.close);
  return engine;
}

export const SMALL_PROBE = { model: 'mock', inputTokens: 64, outputTokens: 12, concurrency: [2], requestsPerLevel: 4 };

export async function probe(endpoint, settings = {}, options = {}) {
  const connection = await openConnection(parseEndpoint(endpoint));
  return runProbe(connection, parseProbeSettings({ ...SMALL_PROBE, ...settings }), options).finally(connection.close);
}
