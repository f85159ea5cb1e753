import { BILLING_KINDS } from '../catalog/billing';
import { KV_PRECISIONS, PRECISIONS, precisionName } from '../catalog/precision';
import type { TtftPercentile } from '../performance/types';
import {
  choice,
  flag,
  number,
  numberOrNull,
  optionalNumber,
  requiredNumber,
  type Section,
  structured,
} from './field-kinds';
import { LIMITS } from './limits';
import { AGENT_TURNS, USE_IDS, USES, type Use } from './uses';

// Each field of a scenario, declared once. The schema, the defaults, the form, the pinned comparison, the memo and
// docs/scenario.md all follow from here.

/** The id of a model that comes from the user's own `config.json`. */
export const CUSTOM_MODEL = 'custom';

const AUTOMATIC = { id: null, name: 'Automatic' };
const precisionChoices = <Id extends (typeof PRECISIONS)[number]>(ids: readonly Id[]) =>
  ids.map((id) => ({ id, name: precisionName(id) }));

const BETWEEN_TURNS = { min: 0, max: 86_400, unit: 's', note: "From one reply's end to the next request" };
const HISTORY = { min: 0, max: 0.999, unit: '%', note: "The share of a prompt that repeats its session's past" };

const use = choice<Use | null>('Used for', null, [
  { id: null, name: 'Something else' },
  ...USE_IDS.map((id) => ({ id, name: USES[id].name })),
]);
const turns = {
  secondsBetweenTurns: optionalNumber('Time between turns', BETWEEN_TURNS),
  historyShare: optionalNumber('History in each prompt', HISTORY),
};

const people = {
  count: requiredNumber('People', { min: 1, max: 1e9 }),
  requestsPerDay: requiredNumber('Requests per person per day', {
    min: 0.001,
    max: 1e6,
    note: 'Averaged over all days',
  }),
  use,
  shareAtPeak: numberOrNull('Running an agent at the peak', null, {
    min: 0.001,
    max: 10,
    unit: '%',
    whenEmpty: 'by team size',
    note: 'Sessions per person. Null follows the size of the team',
  }),
  ...turns,
};

const traffic = {
  outputTokensPerMonth: optionalNumber(
    'Output tokens per month',
    { ...LIMITS.outputTokensPerMonth, note: 'Give one kind of volume only' },
    3e9,
  ),
  requestsPerDay: optionalNumber('Requests per day', LIMITS.requestsPerDay),
  concurrentUsers: optionalNumber('Concurrent requests', {
    min: 1,
    max: 1e7,
    note: 'At the peak, each at the target speed',
  }),
  people,
  sessions: {
    atPeak: requiredNumber('Sessions at the peak', { min: 1, max: 1e7 }),
    secondsBetweenTurns: number('Time between turns', AGENT_TURNS.secondsBetweenTurns, BETWEEN_TURNS),
    historyShare: number('History in each prompt', AGENT_TURNS.historyShare, HISTORY),
  },
  batch: {
    requests: requiredNumber('Requests in the batch', { min: 1, max: 1e12 }),
    deadlineHours: requiredNumber('Deadline', { min: 0.1, max: 8760, unit: 'h' }),
  },
  use,
  ...turns,
  inputTokens: number('Input tokens', 922, LIMITS.inputTokens),
  outputTokens: number('Output tokens', 922, LIMITS.outputTokens),
  peakToMean: number('Peak to mean', 2, { ...LIMITS.peakToMean, unit: '×' }),
  sharedPrefixShare: number('Shared prefix', 0, { ...LIMITS.sharedPrefixShare, unit: '%' }),
  hourlyProfile: structured('Hourly load from a log', null, 'A relative load for each hour of the day'),
};

const target = {
  ttftMs: numberOrNull('TTFT limit', 1000, { ...LIMITS.ttftMs, unit: 'ms', whenEmpty: 'no limit' }),
  ttftPercentile: choice<TtftPercentile>('TTFT statistic', 'typical', [
    { id: 'typical', name: 'Typical: the median, else the mean' },
    ...([50, 90, 95, 99] as const).map((id) => ({ id, name: `p${id}` })),
  ]),
  tokPerSPerUser: numberOrNull('Tokens/s per user', 20, { ...LIMITS.tokPerSPerUser, whenEmpty: 'any' }),
};

const prices = {
  provider: structured('GPU provider', null, 'Null is the median across providers'),
  billing: choice(
    'Billing',
    'on-demand',
    BILLING_KINDS.map((id) => ({ id, name: id })),
  ),
  gpuHourUsd: structured('Your price per GPU-hour', {}, 'By GPU, in place of list prices'),
  committedGpuHourUsd: structured('Your committed price per GPU-hour', {}, "By GPU, for the forecast's months"),
  gpusPerMachine: number('GPUs per machine, at your price', 1, LIMITS.gpusPerMachine),
  listed: structured('GPU list prices', null, 'Saved by a link'),
  outputToInputRatio: number('Output to input price ratio', 4, { min: 0.1, max: 100, unit: '×' }),
  hostedProvider: structured('Hosted provider', null, 'Null is the median provider'),
  hostedUsdPerMillion: structured('Your hosted price', null, '`input`, `output` and optionally `cachedInput`'),
  listedHosted: structured('Hosted list price', null, 'Saved by a link'),
  closedModel: structured('Closed model', null, 'An id in `data/closed-prices.json`, to compare with'),
  listedClosed: structured('Closed model list price', null, 'Saved by a link'),
  seatUsdPerMonth: numberOrNull('Seat price per month', null, {
    min: 0.01,
    max: 1e5,
    unit: 'USD',
    whenEmpty: 'none',
    note: 'To compare with, for `traffic.people`',
  }),
};

/** docs/prices.md gives the source of each default, where it has one. */
const ownership = {
  isChosen: flag('Use owned servers for every bill'),
  gpusPerServer: number('GPUs per server', 8, { min: 1, max: 72, whole: true }),
  fitsServerToFleet: flag('Buy a smaller server if one holds the fleet', true, 'False if `gpusPerServer` is given'),
  serverUsd: structured('Your server price', {}, 'By GPU, for a server of `gpusPerServer`'),
  serverKw: structured('Your server power', {}, 'By GPU, for a server of `gpusPerServer`'),
  lifeYears: number('Server life', 4, { min: 0.5, max: 15, unit: 'years' }),
  costOfCapital: number('Cost of capital per year', 0.08, { min: 0, max: 1, unit: '%' }),
  pue: number('PUE', 1.65, { min: 1, max: 3 }),
  electricityUsdPerKwh: number('Electricity', 0.09, { min: 0, max: 5, unit: 'USD/kWh' }),
  rackUsdPerKwMonth: number('Rack space per month', 200, { min: 0, max: 5000, unit: 'USD/kW' }),
  supportPerYear: number('Support per year', 0.05, { min: 0, max: 1, unit: '%', note: 'Of the purchase price' }),
  upkeepHoursPerServer: number('Upkeep per server per month', 8, { min: 0, max: 1000, unit: 'h' }),
  listed: structured('Default server prices', {}, 'Saved by a link'),
};

const operations = {
  modelChangesPerMonth: number('Model changes per month', 2, { min: 0, max: 1000 }),
  engineerHourUsd: number('Engineer cost per hour', 150, { min: 0, max: 10_000, unit: 'USD' }),
  nonNvidia: flag('We need more than NVIDIA, now or later'),
  smallTeam: flag('The team is small'),
  firstDeployment: flag('The workload is not known yet'),
  dataStaysOnSite: flag('Our data must stay on site', false, 'Rules out renting and any API'),
  assumedCompiledSpeedup: numberOrNull('Assume a speed-up', null, {
    min: -0.9,
    max: 10,
    unit: '%',
    whenEmpty: 'none',
    note: 'Affects only the compile tax',
  }),
  engines: structured('Effort per engine', {}, 'By engine id'),
};

/** What a model change takes on one engine. The defaults are each engine's own. */
export const EFFORT_FIELDS = {
  hoursPerChange: optionalNumber('Work per change', { min: 0, max: 1000, unit: 'h' }),
  upkeepHoursPerMonth: optionalNumber('Upkeep per month', { min: 0, max: 10_000, unit: 'h' }),
  buildMinutes: optionalNumber('Build', { min: 0, max: 10_000, unit: 'min' }),
  loadSeconds: optionalNumber('Load', { min: 0, max: 86_400, unit: 's' }),
};

export const FIELDS = {
  version: structured('Format version', 1),
  model: structured('Model', 'llama-3.3-70b'),
  customModel: structured('Your own model', null, 'From a `config.json`, when `model` is `custom`'),
  checkpoint: structured(
    'Checkpoint',
    undefined,
    'Where a `config.json` differs from `model`: `maxContextTokens`, `storedBytes`, `blockSizes`, `draft`, `hasVisionEncoder`',
  ),
  fineTune: structured('Fine-tune', null, 'The `name` of your weights for `model`'),
  precision: choice('Precision', null, [AUTOMATIC, ...precisionChoices(PRECISIONS)]),
  kvPrecision: choice('KV cache', null, [AUTOMATIC, ...precisionChoices(KV_PRECISIONS)]),
  engines: structured('Engines', null, 'A list of ids. Null is all'),
  gpus: structured('GPUs', null, 'A list of ids. Null is all'),
  pin: {
    source: structured('Pin a source', null, "Uses that source's curves alone"),
    concurrency: numberOrNull('Pin concurrency', null, { ...LIMITS.concurrency, whenEmpty: 'best' }),
  },
  allow: {
    flaggedCurves: flag('Use runs that beat the hardware limit'),
    speculativeCurves: flag('Use speculative decoding', true, "With the model's own draft head, or its maker's"),
    thirdPartyDraft: flag("Use a third party's draft model"),
    cpuOffload: flag('Keep idle histories in host memory', true),
    disaggregatedCurves: flag('Use runs that split prefill from decode'),
    gpus: structured('Further eligible GPUs', [], 'Ids of GPUs to make eligible'),
  },
  traffic,
  target,
  fleet: {
    headroom: number('Headroom', 0.2, { min: 0, max: 0.9, unit: '%' }),
    minReplicas: number('Minimum replicas', 1, { min: 1, max: 10_000, whole: true }),
    hasSpareMachine: flag('Keep one spare machine'),
    existing: structured('GPUs you have', null, 'A `gpu` and a `count`'),
    hostMemoryGbPerGpu: numberOrNull('Host RAM per GPU', null, {
      min: 0,
      max: 10_000,
      unit: 'GB',
      whenEmpty: 'usual',
    }),
  },
  speculation: {
    acceptance: numberOrNull('Draft acceptance', null, {
      min: 0,
      max: 0.99,
      unit: '%',
      whenEmpty: 'usual',
      note: 'The chance that a draft token is accepted',
    }),
  },
  prices,
  ownership,
  forecast: {
    months: number('Months to forecast', 12, { min: 1, max: 60, whole: true }),
    growthPerMonth: number('Growth per month', 0, { min: -0.5, max: 1, unit: '%' }),
  },
  scaling: {
    profile: choice('Load by the hour', null, [
      { id: null, name: 'Your log, else consumer' },
      { id: 'flat', name: 'Flat' },
      { id: 'office', name: 'Office hours' },
      { id: 'consumer', name: 'Consumer' },
    ]),
    idleMinutes: number('Stop when idle for', 15, { min: 1, max: 60, unit: 'min' }),
    keepsBuiltEngine: flag('A built engine is kept between starts', true),
  },
  budgetUsdPerMonth: numberOrNull('Budget per month', null, { min: 1, max: 1e10, unit: 'USD', whenEmpty: 'none' }),
  compareWith: structured('Models to compare', [], 'Ids of other models to price on the same traffic'),
  currency: structured('Currency', null, 'A `code` and its rate `perUsd`, for display only'),
  operations,
  curves: structured('Your curves', [], 'As `import` and `probe` print them'),
} satisfies Section;
