import { groupBy } from '../base/collections';
import { formatCompact, formatCount, formatDate, formatList, formatNumber, formatSeconds } from '../base/format';
import { engineById, gpuById, MODELS } from '../catalog/catalog';
import { precisionName } from '../catalog/precision';
import { isEvidence, type ProbeResult, type ProbeRun, type Progress } from './result';
import type { Budget } from './schedule';
import type { Deployment } from './to-curve';

// The page and the terminal say the same things.

export const describeBudget = (budget: Budget): string =>
  `up to ${formatCount(budget.requests, 'request')}, with ${formatCompact(budget.inputTokens)} input and ${formatCompact(budget.outputTokens)} output tokens`;

export const modelName = (model: string): string => MODELS.find(({ id }) => id === model)?.name ?? 'your model';

export const describeReplica = ({ model, precision, engine, gpu, gpus }: Deployment): string =>
  `${modelName(model)} in ${precisionName(precision)} with ${engineById(engine).name} on ${gpus} × ${gpuById(gpu).name}`;

export const describeDeployment = (deployment: Deployment): string => `Recorded as ${describeReplica(deployment)}.`;

export const describeMissedSweep = ({ date }: ProbeResult): string =>
  `This set-up missed your target at every load of your probe of ${formatDate(date)}.`;

export const describeRate = (requestsPerS: number | null): string => `${formatNumber(requestsPerS)} requests/s`;

export const describeLoad = (load: { concurrency: number } | { requestsPerS: number }): string =>
  'requestsPerS' in load ? describeRate(load.requestsPerS) : `Concurrency ${load.concurrency}`;

export function describeProgress({ level, secondsLeft }: Progress): string {
  if (!level) return 'Warming up';
  const left = secondsLeft === null ? '' : `, about ${formatSeconds(Math.ceil(secondsLeft))} left at this pace`;
  return `${describeLoad(level)}: ${formatNumber(level.answered)} of ${formatCount(level.requests, 'request')}${left}`;
}

const percentiles = (samples: number, ...ms: (number | null)[]): string =>
  samples === 0 ? formatNumber(null) : `${ms.map(formatNumber).join(' / ')} (${formatNumber(samples)})`;

function verdictOf(run: ProbeRun): string {
  if (!isEvidence(run)) return 'not used';
  if (run.meetsTarget === null) return 'no target';
  return run.meetsTarget ? 'met' : 'missed';
}

export interface Table {
  header: string[];
  rows: string[][];
}

export function levelTable(runs: readonly ProbeRun[]): Table {
  return {
    header: [
      'Concurrency',
      'Output tok/s',
      'TTFT ms, p50 / 95 / 99 (n)',
      'TPOT ms, p50 / 95 / 99 (n)',
      'Goodput req/s',
      'Failed',
      'Target',
    ],
    rows: runs.map((run) => [
      formatNumber(run.concurrency),
      formatNumber(run.outputTokPerS) + (run.areTokensEstimated ? ' (est.)' : ''),
      percentiles(run.ttftSamples, run.ttftP50Ms, run.ttftP95Ms, run.ttftP99Ms),
      percentiles(run.tpotSamples, run.tpotP50Ms, run.tpotP95Ms, run.tpotP99Ms),
      formatNumber(run.goodputRequestsPerS),
      formatNumber(run.failed),
      verdictOf(run),
    ]),
  };
}

/** Every warning of a result as a sentence. One that several levels share is said once, with the last one's figures. */
export function warningSentences(result: ProbeResult): string[] {
  const ofLevels = result.runs.flatMap(({ warnings, arrivals, concurrency }) => {
    const at = arrivals ? describeRate(arrivals.askedPerS) : `concurrency ${concurrency}`;
    return warnings.map((warning) => ({ ...warning, at, load: formatNumber(arrivals?.askedPerS ?? concurrency) }));
  });
  const groups = groupBy(ofLevels, ({ code, at }) => (code === 'failures' ? `${code} ${at}` : code));
  const sentences = [...groups.values()].map((group) => {
    const [last, ...others] = group.toReversed();
    const also = others.length > 0 ? ` (also ${formatList(others.toReversed().map(({ load }) => load))})` : '';
    return `At ${last?.at}${also}: ${last?.message}`;
  });
  // The ending gives its own advice.
  const ending = result.ending?.reason === 'fault' ? ` ${result.ending.fault.message}` : '';
  return [...result.warnings.map(({ message }) => message), ...sentences.map((text) => text.replace(ending, ''))];
}

/** Why the probe ended, unless it simply ran to its end. */
export function endingSentence({ ending, runs }: ProbeResult): string | null {
  const kept = runs.length > 0 ? ` The finished ${runs[0]?.arrivals ? 'runs' : 'levels'} are kept.` : '';
  switch (ending?.reason) {
    case 'saturated':
      return `The server saturated: concurrency ${runs.at(-1)?.concurrency} added less than 5% throughput.`;
    case 'stopped':
      return `Stopped.${kept}`;
    case 'out-of-time':
      return `The probe reached its time limit.${kept}`;
    case 'fault':
      return `${ending.fault.message}${kept}`;
    default:
      return null;
  }
}
