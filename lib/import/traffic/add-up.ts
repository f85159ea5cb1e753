import { formatCount, formatNumber, formatSeconds } from '../../base/format';
import { InputError } from '../../base/input-error';
import { sum } from '../../base/statistics';
import { MS_PER_DAY } from '../../base/units';
import { ratio } from '../numbers';
import { hourlyProfileOf, patternOfArrivals } from './arrivals';
import { spreadOf } from './lengths';
import { busiestToMean } from './periods';
import { MS_PER_HOUR, MS_PER_MINUTE, type Span, summaryOf, type TrafficSummary } from './summary';
import type { Usage } from './tally';

const MAX_DAYS_BETWEEN_FILES = 7;

/** From the first time in any file to the last, with the longest gap between files. Null if a file has no times. */
function spanOf(usages: readonly Usage[]): (Span & { gapMs: number }) | null {
  const [first, ...rest] = usages.flatMap(({ span }) => span ?? []).sort((a, b) => a.startMs - b.startMs);
  if (!first || rest.length + 1 < usages.length) return null;
  const whole = { ...first, gapMs: 0 };
  for (const { startMs, endMs } of rest) {
    whole.gapMs = Math.max(whole.gapMs, startMs - whole.endMs);
    whole.endMs = Math.max(whole.endMs, endMs);
  }
  if (whole.gapMs <= MAX_DAYS_BETWEEN_FILES * MS_PER_DAY) return whole.endMs > whole.startMs ? whole : null;
  const gap = formatCount(Math.round(whole.gapMs / MS_PER_DAY), 'day');
  throw new InputError(`no file covers the ${gap} between two of them. Add the files of one stretch of time`);
}

function patternOfPeriods(periods: NonNullable<Usage['periods']>[], span: Span) {
  const stepMs = periods[0]?.stepMs ?? 0;
  const outputs = periods.flatMap(({ outputByStart }) => [...outputByStart]);
  const busiest = periods.every((each) => each.stepMs === stepMs) ? busiestToMean(outputs, stepMs, span) : null;
  if (busiest && stepMs <= MS_PER_MINUTE) return { peakToMean: busiest, warnings: [] };
  const floor = ` It is at least ${formatNumber(busiest)} times the mean, as in the busiest ${formatSeconds(stepMs / 1000)}.`;
  return {
    leastPeakToMean: busiest,
    warnings: [
      `The rows do not show the busiest minute, so the peak is unknown.${busiest && busiest > 1.01 ? floor : ''}`,
      'The last period counts in full. If it was still running at the export, the volume is too low.',
    ],
  };
}

/** The traffic of one service, from the logs of its pods or days, or from its usage exports. */
export function addUp(files: readonly { name: string; usage: Usage }[]): TrafficSummary {
  const usages = files.map(({ usage }) => usage);
  const logs = usages.flatMap(({ log }) => log ?? []);
  if (logs.length > 0 && logs.length < usages.length) {
    throw new InputError('a request log and an export of totals may count the same requests. Add one kind at a time');
  }
  const total = (countOf: (usage: Usage) => number | null) => sum(usages.map((usage) => countOf(usage) ?? 0));
  const requests = usages.every((usage) => usage.requests) ? total((usage) => usage.requests) : null;
  const [inputTokens, outputTokens] = [total((usage) => usage.inputTokens), total((usage) => usage.outputTokens)];
  const cachedTokens = usages.some((usage) => usage.cachedTokens !== null)
    ? total((usage) => usage.cachedTokens)
    : null;
  const span = spanOf(usages);
  const summary = summaryOf({ requests, inputTokens, outputTokens }, span && (span.endMs - span.startMs) / 1000);
  const periods = usages.flatMap((usage) => usage.periods ?? []);
  const arrivals = logs.map(({ timesMs }) => timesMs);
  const pattern = span && (logs.length > 0 ? patternOfArrivals(arrivals, span) : patternOfPeriods(periods, span));
  const hasHours = periods.every(({ stepMs }) => stepMs <= MS_PER_HOUR);
  const tokensByHour = Array.from({ length: 24 }, (_, hour) => total((usage) => usage.tokensByHour[hour] ?? 0));
  const spread = (side: 'inputs' | 'outputs', tokens: number) => {
    const lengths = logs.map((log) => log[side]);
    return requests && logs.length > 0 ? spreadOf(lengths, requests, tokens / requests) : null;
  };
  const notes = [
    files.length > 1 && `Added up ${files.length} files as one service. A request that is in two of them counts twice.`,
    span && span.gapMs > MS_PER_DAY && `The ${formatSeconds(span.gapMs / 1000)} between two files count as quiet.`,
    !span && 'There is no span of time, so the volume is unknown.',
    !requests &&
      `There is no full count of requests, so their lengths are unknown. There are ${formatNumber(inputTokens / outputTokens)} input tokens for each output token.`,
    ...summary.warnings,
    ...(pattern?.warnings ?? []),
    ...files.flatMap(({ name, usage }) => usage.notes.map((note) => (files.length > 1 ? `${name}: ${note}` : note))),
  ];
  return {
    ...summary,
    ...pattern,
    inputSpread: spread('inputs', inputTokens),
    outputSpread: spread('outputs', outputTokens),
    hourlyProfile: span && hasHours ? hourlyProfileOf(tokensByHour, span) : null,
    sharedPrefixShare: ratio(cachedTokens, inputTokens),
    leftOut: {
      noOutput: total(({ leftOut }) => leftOut.noOutput),
      unreadable: total(({ leftOut }) => leftOut.unreadable),
    },
    warnings: notes.filter((note) => typeof note === 'string'),
  };
}
