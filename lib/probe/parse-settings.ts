import { unique } from '../base/collections';
import { formatCompact, formatCount, formatNumber, formatSeconds } from '../base/format';
import { InputError } from '../base/input-error';
import { plainFault } from '../base/plain-fault';
import { maxInFlightOf, requestsAt } from './check/arrivals';
import { MAX_INPUT_TOKENS_IN_FLIGHT } from './limits';
import { levelsOf } from './schedule';
import { type ArrivalSettings, type ProbeSettings, settingsSchema } from './settings';

function assertFitsInMemory(settings: ProbeSettings): void {
  const { arrivals, inputTokens } = settings;
  const loads = arrivals
    ? [maxInFlightOf(arrivals, inputTokens)]
    : levelsOf(settings).map((level) => level.concurrency);
  const inFlight = Math.max(...loads) * inputTokens;
  if (inFlight > MAX_INPUT_TOKENS_IN_FLIGHT) {
    throw new InputError(
      `That puts ${formatCompact(inFlight)} input tokens in flight, and the limit is ${formatCompact(MAX_INPUT_TOKENS_IN_FLIGHT)}. Allow fewer requests at once.`,
    );
  }
}

function assertFitsInTime(settings: ProbeSettings, { requestsPerS }: ArrivalSettings): void {
  const requests = requestsAt(requestsPerS, settings);
  if (requests / requestsPerS >= settings.levelSeconds) {
    throw new InputError(
      `At ${formatNumber(requestsPerS)} requests/s, ${formatCount(requests, 'request')} take ${formatSeconds(requests / requestsPerS)} to arrive, and the time limit for a run is ${formatSeconds(settings.levelSeconds)}. Send fewer, or raise the rate or that limit.`,
    );
  }
}

export function parseProbeSettings(input: unknown): ProbeSettings {
  const parsed = settingsSchema.safeParse(input, { error: plainFault });
  if (!parsed.success) {
    const causes = parsed.error.issues.map(
      ({ path, message }) => `${path.findLast((key) => typeof key === 'string') ?? 'settings'}: ${message}`,
    );
    throw new InputError(unique(causes).join('; '));
  }
  assertFitsInMemory(parsed.data);
  if (parsed.data.arrivals) assertFitsInTime(parsed.data, parsed.data.arrivals);
  return parsed.data;
}
