import { setTimeout as sleep } from 'node:timers/promises';
import type { Turn } from '@/lib/probe/check/histories';
import { type FaultCause, FaultError, faultOf } from '@/lib/probe/faults';
import { makePrompt, type PromptSample, randomWords, tokensPerWordOf, wordsFor } from '@/lib/probe/prompts';
import { type ServedReply, secondsOf } from '@/lib/probe/reply';
import type { CompletionRequest, Dialect } from '@/lib/probe/request-body';
import type { Warning } from '@/lib/probe/result';
import { WARM_UP_OUTPUT_TOKENS } from '@/lib/probe/schedule';
import type { ProbeSettings } from '@/lib/probe/settings';
import type { Send } from './send';

/** Short, because a full-length guess could overflow the context of a model with a wasteful tokenizer. */
const SAMPLE_WORDS = { short: 4, long: 24 };
const PASSING_CAUSES: FaultCause[] = ['server-error', 'rate-limited', 'dropped', 'empty'];
const RETRY_DELAYS_MS = [100, 400];

export interface Prepared {
  /** A new request each time, of the length asked for, unless it is a session's turn. */
  nextRequest(outputTokens: number, turn?: Turn): CompletionRequest;
  /** How long one request of the full shape took on the idle server. */
  requestSeconds: number;
  warnings: Warning[];
}

const DROPPED_FIELD_WARNINGS = {
  ignoreEos: {
    code: 'ignore-eos-rejected',
    message: 'The server rejected a request with ignore_eos, so the probe ran without it. Replies may end early.',
  },
  asksForUsage: {
    code: 'usage-rejected',
    message: 'The server rejected a request with stream_options, so the probe ran without it.',
  },
};

/** Warms the server up, and learns which fields it takes and how many words make a prompt of the right length. */
export async function prepare(send: Send, settings: ProbeSettings, signal: AbortSignal): Promise<Prepared> {
  const { api, model, ignoreEos, inputTokens, outputTokens } = settings;
  const dialect: Dialect = { api, model, ignoreEos, asksForUsage: true };
  const warnings: Warning[] = [];

  async function insist(writePrompt: () => string, outputTokens: number): Promise<ServedReply> {
    const delaysMs = [...RETRY_DELAYS_MS];
    for (;;) {
      const reply = await send({ dialect, writePrompt, outputTokens }, signal);
      if (reply.status === 'completed') return reply;
      if (reply.status !== 'failed') throw new FaultError(faultOf('too-slow'));
      const optionalField = (['ignoreEos', 'asksForUsage'] as const).find((field) => dialect[field]);
      if (reply.fault.cause === 'rejected' && optionalField) {
        dialect[optionalField] = false;
        warnings.push(DROPPED_FIELD_WARNINGS[optionalField]);
      } else if (PASSING_CAUSES.includes(reply.fault.cause) && delaysMs.length > 0) {
        await sleep(delaysMs.shift());
      } else {
        throw new FaultError(reply.fault);
      }
    }
  }

  async function sample(words: number): Promise<PromptSample> {
    const reply = await insist(() => makePrompt(words), Math.min(WARM_UP_OUTPUT_TOKENS, outputTokens));
    return { words, tokens: reply.usage?.inputTokens ?? null };
  }

  const short = await sample(SAMPLE_WORDS.short);
  const long = await sample(SAMPLE_WORDS.long);
  const tokensPerWord = tokensPerWordOf(short, long);
  const prefix = randomWords(Math.round((settings.sharedPrefixShare * inputTokens) / tokensPerWord));

  const guess = wordsFor(inputTokens, long, tokensPerWord);
  const full = await insist(() => makePrompt(guess, prefix), outputTokens);
  const nearest = { words: guess, tokens: full.usage?.inputTokens ?? inputTokens };
  const promptOf = (turn?: Turn) =>
    makePrompt(wordsFor(turn?.inputTokens ?? inputTokens, nearest, tokensPerWord), prefix, turn?.text);

  return {
    nextRequest: (outputTokens, turn) => ({ dialect, writePrompt: () => promptOf(turn), outputTokens }),
    requestSeconds: secondsOf(full),
    warnings,
  };
}
