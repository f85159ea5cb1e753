import { formatCount, formatNumber, formatPercent } from '../base/format';
import { FAULT_NAMES } from './faults';
import type { LevelRecord } from './reply';
import { failedShare, heldConcurrency, type ProbeRun, requestsOf, type Warning } from './result';
import { MAX_FAILED_SHARE } from './run';
import { MIN_TRUSTED_REQUESTS } from './schedule';
import type { Asked } from './settings';
import { isAsAsked } from './to-curve';

const MIN_TRUSTED_ROUNDS = 2;
const MIN_TRUSTED_SECONDS = 2;
const MAX_CLIENT_BUSY_SHARE = 0.85;
const MAX_CLIENT_DELAY_MS = 100;

type Check = (run: ProbeRun, record: LevelRecord, asked: Asked) => string | false;

const CHECKS: Record<string, Check> = {
  failures: (run) =>
    run.failed > 0 &&
    [
      `${formatNumber(run.failed)} of ${formatCount(requestsOf(run), 'request')} failed`,
      ` (${run.failures.map(({ cause, count }) => `${formatNumber(count)} ${FAULT_NAMES[cause]}`).join(', ')})`,
      failedShare(run) > MAX_FAILED_SHARE ? ', so the level is no evidence of capacity. ' : '. ',
      run.failures[0]?.message,
    ].join(''),

  'too-short': (run) =>
    run.completed > 0 &&
    (run.completed < Math.max(MIN_TRUSTED_REQUESTS, MIN_TRUSTED_ROUNDS * run.concurrency) ||
      run.durationSeconds < MIN_TRUSTED_SECONDS) &&
    `Too short to trust. A level needs ${MIN_TRUSTED_SECONDS} seconds, ${MIN_TRUSTED_REQUESTS} finished requests and ${MIN_TRUSTED_ROUNDS} for each stream: send more.`,

  'load-not-held': (run) =>
    run.completed > 0 &&
    heldConcurrency(run) !== run.concurrency &&
    `Only ${formatNumber(run.meanConcurrency)} requests were in flight on average, so the curve uses that load. Send more requests.`,

  'short-replies': ({ outputTokens }, _, asked) =>
    outputTokens !== null &&
    outputTokens < asked.outputTokens &&
    !isAsAsked(outputTokens, asked.outputTokens) &&
    `Replies were shorter than asked: ${formatNumber(outputTokens)} tokens, not ${formatNumber(asked.outputTokens)}. The figures describe the shorter ones.`,

  'long-replies': ({ outputTokens }, _, asked) =>
    outputTokens !== null &&
    outputTokens > asked.outputTokens &&
    !isAsAsked(outputTokens, asked.outputTokens) &&
    `The server ignored the length limit: replies ran to ${formatNumber(outputTokens)} tokens, not ${formatNumber(asked.outputTokens)}.`,

  'prompt-length': ({ inputTokens }, _, asked) =>
    inputTokens !== null &&
    !isAsAsked(inputTokens, asked.inputTokens) &&
    `The server counted ${formatNumber(inputTokens)} input tokens, not ${formatNumber(asked.inputTokens)}. ${
      inputTokens < asked.inputTokens ? 'It may be truncating prompts.' : 'Its chat template may be that long.'
    }`,

  'estimated-tokens': (_, { replies }) =>
    replies.some((reply) => reply.status === 'completed' && !reply.usage) &&
    'The server reported no usage, or more tokens than a request could hold, so token counts, and the speeds that rest on them, are estimates.',

  'cut-off': (run) =>
    run.cutOff > 0 &&
    `Time ran out with ${formatCount(run.cutOff, 'request')} under way. Their tokens so far are estimated, and count towards throughput.`,

  'tpot-unmeasurable': (run) =>
    (run.outputTokens ?? 0) >= 2 &&
    run.tpotSamples < 0.9 * run.completed &&
    'Time per token could not be measured for some replies: the server hides its reasoning, or a proxy buffers the stream. TTFT includes that wait; throughput is unaffected.',

  'client-bottleneck': (_, { client }) =>
    (client.busyShare > MAX_CLIENT_BUSY_SHARE || client.delayP99Ms > MAX_CLIENT_DELAY_MS) &&
    `Tokenbill itself was the bottleneck (${formatPercent(client.busyShare)} busy, up to ${formatNumber(client.delayP99Ms)} ms late), so the server may be faster than shown. Probe from an idle machine.`,
};

export function levelWarnings(run: ProbeRun, record: LevelRecord, asked: Asked): Warning[] {
  return Object.entries(CHECKS).flatMap(([code, check]) => {
    const message = check(run, record, asked);
    return message ? [{ code, message }] : [];
  });
}
