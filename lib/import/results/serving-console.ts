import { ratio } from '../numbers';
import { type Block, blocksOf, labelledValues } from './console';
import { entriesAt, type Reader, type Reading, ttftsOf } from './reader';
import { retokenizedWarnings, SGLANG_TOOL, VLLM_TOOL } from './serving-json';

const LAYOUT = {
  openers: [/serving benchmark result/i, /successful requests ?:/i],
  closer: /={20}\n/,
};
const CAP = 'max(?:imum)? (?:request|reqeuest) concurrency';
/** The bar just above the banner counts requests sent, which is the only sign of failures in SGLang and older vLLM. */
const LAST_PROGRESS = /\b(\d{1,9})\/\1 \[[^\]\n]{1,60}\]\s*=+ serving benchmark result/i;

function readBlock({ text, preamble }: Block): Reading {
  const { number, ms, word } = labelledValues(text);
  // Older vLLM prints the load before the banner only, and its arguments before that.
  const before = labelledValues(
    preamble.slice(Math.max(0, preamble.toLowerCase().lastIndexOf('traffic request rate'))),
  );
  // The load is printed above the throughput; below it, in a block that lost its closing line, it is the next run's.
  const head = labelledValues(text.split(/token throughput/i, 1)[0] ?? '');
  const argument = (name: string) => [...preamble.matchAll(new RegExp(`[( ]${name}='?([^',)\\s]+)`, 'g'))].at(-1)?.[1];
  const completed = number('successful requests');
  const generated = number('total generated tokens(?! \\(retok)');
  return {
    tool: word('backend|max request concurrency') || /retokenized/i.test(text) ? SGLANG_TOOL : VLLM_TOOL,
    completed,
    failed: number('failed requests'),
    requested:
      Number(argument('num_prompts') ?? LAST_PROGRESS.exec(preamble.slice(-200) + text.slice(0, 1000))?.[1]) || null,
    concurrency: head.word(CAP) ? head.number(CAP) : before.number(CAP),
    meanConcurrency: number('concurrency'),
    requestRate: head.number('traffic request rate|request rate configured') ?? before.number('traffic request rate'),
    inputTokens: ratio(number('total input tokens'), completed),
    outputTokens: ratio(generated, completed),
    outputTokPerS: number('output token throughput'),
    ...ttftsOf((statistic) => ms(`(?:${statistic.replace('p50', 'median|p50')}) ttft`)),
    tpotMeanMs: ms('mean tpot'),
    tpotP50Ms: ms('(?:median|p50) tpot'),
    meanLatencyMs: ms('mean e2el|mean e2e latency'),
    durationS: number('benchmark duration'),
    server: { model: argument('model'), speculative: Boolean(number('accept(?:ance)? length')) },
    warnings: retokenizedWarnings(generated, number('total generated tokens \\(retokenized\\)')),
  };
}

/** The summary that vLLM's and SGLang's clients print. */
export const readServingConsole: Reader = ({ text }) =>
  blocksOf(text, LAYOUT)
    .filter((block) => /serving benchmark result|successful requests/i.test(block.text))
    .flatMap((block) => entriesAt(block.line, () => readBlock(block)));
