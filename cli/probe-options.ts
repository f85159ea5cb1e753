import { type Command, InvalidArgumentError, Option } from 'commander';
import { ENGINES, GPUS, MODELS } from '@/lib/catalog/catalog';
import { PRECISIONS, type Precision } from '@/lib/catalog/precision';
import { DEFAULT_LEVEL_SECONDS, DEFAULT_STALL_SECONDS, PROBE_LIMITS } from '@/lib/probe/limits';
import { DEFAULT_CONCURRENCY, LEVELS_RULE, parseLevels } from '@/lib/probe/schedule';
import type { ProbeSettings } from '@/lib/probe/settings';
import { LIMITS } from '@/lib/scenario/limits';
import { idOption, within } from './options';

export const PERCENTILES = { '50': 50, '90': 90, '95': 95, '99': 99 } as const;

export interface ProbeOptions extends Pick<ProbeSettings, 'api' | 'ignoreEos' | 'levelSeconds' | 'stallSeconds'> {
  url: string;
  model?: string;
  concurrency?: number[];
  requests?: number;
  /** `true` stands for the plan's. */
  rate?: number | true;
  search?: boolean;
  maxInFlight?: number;
  sessions?: number;
  historyShare?: number;
  ttftPercentile?: keyof typeof PERCENTILES;
  scenario?: string;
  inputTokens?: number;
  outputTokens?: number;
  sharedPrefix?: number;
  ttftMs?: number;
  tokPerSPerUser?: number;
  gpu?: string;
  gpus?: number;
  engine?: string;
  precision?: Precision;
  pricedAs?: string;
  json?: boolean;
}

function levels(text: string): number[] {
  const parsed = parseLevels(text);
  if (!parsed) throw new InvalidArgumentError(LEVELS_RULE);
  return parsed;
}

export const addProbeOptions = (command: Command): Command =>
  command
    .requiredOption('--url <base>', 'the API, such as http://localhost:8000/v1')
    .option('--model <name>', 'the name that the server knows; needless if it lists only one')
    .addOption(new Option('--api <kind>', 'the route to call').choices(['chat', 'completions']).default('chat'))
    .option('--json', 'print JSON, which import reads back')

    .optionsGroup('The sweep:')
    .option('--concurrency <levels>', `the levels (default: ${DEFAULT_CONCURRENCY}, until it saturates)`, levels)
    .option(
      '--requests <count>',
      'measured requests per level or run (default: enough for the load)',
      within(PROBE_LIMITS.requestsPerLevel),
    )
    .option(
      '--level-seconds <seconds>',
      'cut a level or a run off after this',
      within(PROBE_LIMITS.levelSeconds),
      DEFAULT_LEVEL_SECONDS,
    )
    .option(
      '--stall-seconds <seconds>',
      'fail a stream that is silent this long',
      within(PROBE_LIMITS.stallSeconds),
      DEFAULT_STALL_SECONDS,
    )
    .option('--no-ignore-eos', 'let the model end its replies early')

    .optionsGroup('Random arrivals, in place of the sweep:')
    .addOption(
      new Option('--rate [per-second]', 'requests/s (with no number: what the plan gives one replica at peak)')
        .argParser(within(PROBE_LIMITS.requestsPerS))
        .conflicts('concurrency'),
    )
    .option('--search', 'after a miss, find the rate that meets the target (default, unless --requests is given)')
    .option('--no-search', 'make one run only')
    .option(
      '--max-in-flight <count>',
      `hold further requests back (default: up to ${PROBE_LIMITS.concurrency.max})`,
      within(PROBE_LIMITS.concurrency),
    )
    .option('--sessions <count>', 'send the turns of so many agent sessions', within(PROBE_LIMITS.sessions))
    .option(
      '--history-share <share>',
      "the share of a turn that repeats its session's past",
      within(PROBE_LIMITS.historyShare),
    )

    .optionsGroup('The workload (default: that of the scenario):')
    .option('--scenario <file-or-link>', 'the scenario to probe for and price (default: the opening one)')
    .option('--input-tokens <count>', 'tokens a prompt', within(PROBE_LIMITS.inputTokens))
    .option('--output-tokens <count>', 'tokens a reply', within(PROBE_LIMITS.outputTokens))
    .option(
      '--shared-prefix <share>',
      'the share of each prompt that all have in common',
      within(LIMITS.sharedPrefixShare),
    )
    .option('--ttft-ms <limit>', 'the TTFT limit', within(LIMITS.ttftMs))
    .addOption(
      new Option('--ttft-percentile <p>', 'the percentile that it applies to').choices(Object.keys(PERCENTILES)),
    )
    .option('--tok-per-s-per-user <speed>', 'the lowest speed allowed', within(LIMITS.tokPerSPerUser))

    .optionsGroup('For a link that prices the result:')
    .addOption(idOption('--gpu <id>', 'the kind of GPU', GPUS))
    .option('--gpus <count>', 'all the GPUs behind the URL', within(LIMITS.gpusPerReplica))
    .addOption(idOption('--engine <id>', 'if the server does not say', ENGINES))
    .addOption(new Option('--precision <name>', "if the model's name does not say").choices(PRECISIONS))
    .addOption(idOption('--priced-as <id>', "the catalogue's model, if the name does not say", MODELS));
