import { formatCount, formatDate, formatList, formatNumber, formatPercent, formatSeconds } from '../../base/format';
import type { Money } from '../../base/money';
import { engineById } from '../../catalog/catalog';
import { precisionName } from '../../catalog/precision';
import { ttftAt } from '../../performance/load-points';
import { type Miss, type ProbeResult, type ProbeRun, requestsOf } from '../result';
import type { ArrivalSettings, ProbeTarget } from '../settings';
import { type Deployment, ttftOfRun } from '../to-curve';
import { describeBudget, describeRate, describeReplica, modelName, type Table } from '../wording';
import { budgetOfArrivals, maxInFlightOf, requestsAt } from './arrivals';
import { type Fleet, mismatchesOf, type PlanFinding, type Served } from './finding';
import { bracketOf, isHopeless, isRateRun, MAX_SEARCH_RUNS, type RateRun } from './search';

const statisticOf = ({ ttftPercentile }: ProbeTarget): string =>
  ttftPercentile === 'typical' ? 'median TTFT' : `p${ttftPercentile} TTFT`;

const ttftMsOf = (run: ProbeRun, target: ProbeTarget) => ttftAt(ttftOfRun(run), target.ttftPercentile);

const speedOf = (run: ProbeRun) => (run.arrivals ? run.arrivals.tokPerSPerUser : run.outputTokPerS);

type Load = Parameters<typeof budgetOfArrivals>[0];

/** What is about to be sent. */
export function describeCheck(settings: Load, arrivals: ArrivalSettings): string {
  const { requestsPerS, sessions, searches } = arrivals;
  const seconds = Math.ceil(requestsAt(requestsPerS, settings) / requestsPerS);
  return [
    `random arrivals at ${describeRate(requestsPerS)}`,
    sessions ? ` from ${formatCount(sessions.count, 'agent session')}` : '',
    `, timed for ${formatSeconds(seconds)}, at most ${formatNumber(maxInFlightOf(arrivals, settings.inputTokens))} in flight:`,
    ` ${describeBudget(budgetOfArrivals(settings, arrivals))}`,
    searches ? `. A miss adds up to ${MAX_SEARCH_RUNS} runs at lower rates` : '',
  ].join('');
}

function describeFigures(run: ProbeRun, target: ProbeTarget): string {
  const limit = target.ttftMs === null ? '' : ` (limit ${formatNumber(target.ttftMs)})`;
  const least = target.tokPerSPerUser === null ? '' : ` (target ${formatNumber(target.tokPerSPerUser)})`;
  return `${statisticOf(target)} ${formatNumber(ttftMsOf(run, target))} ms${limit} and ${formatNumber(speedOf(run))} tokens/s per user${least}`;
}

function firstRunSentences(run: RateRun, target: ProbeTarget): (string | false)[] {
  const { askedPerS, misses, queueGrowth, heldBack } = run.arrivals;
  const isSet = target.ttftMs !== null || target.tokPerSPerUser !== null;
  const [met, missed] = isSet ? ['Target met', 'Target missed'] : ['The server kept up', 'The server fell behind'];
  const lost = [
    run.failed > 0 && `${formatNumber(run.failed)} failed`,
    run.cutOff > 0 && `${formatNumber(run.cutOff)} did not finish`,
  ];
  const ofWhich = formatList(lost.filter((part) => part !== false));
  const figures = run.completed > 0 ? `: ${describeFigures(run, target)}` : '';
  return [
    `${run.meetsTarget ? met : missed} at ${describeRate(askedPerS)}${figures}, over ${formatCount(requestsOf(run), 'request')}${ofWhich && `, of which ${ofWhich}`}.`,
    misses.includes('overload') &&
      `That is overload: the queue grew by ${formatCount(queueGrowth, 'request')}, and ${describeRate(run.requestsPerS)} finished.`,
    heldBack > 0 && `The cap of ${formatNumber(run.concurrency)} in flight was reached.`,
  ];
}

function searchSentence({ runs, target, ending }: ProbeResult): string | false {
  const { met, missed } = bracketOf(runs);
  const alone = runs.find((run) => !run.arrivals);
  if (!missed || !alone) return false;
  if (met) {
    const soFar = ending?.reason === 'finished' ? '' : ' so far';
    return `The highest rate that met it${soFar} is ${describeRate(met.arrivals.askedPerS)}, over ${formatCount(requestsOf(met), 'request')}.`;
  }
  if (isHopeless(alone)) {
    return `Even one request at a time misses it, with ${describeFigures(alone, { ...target, ttftPercentile: 'typical' })}, so more replicas would not help.`;
  }
  return `No rate down to ${describeRate(missed.arrivals.askedPerS)} met it.`;
}

/** The closing words: the target is met or missed, and after a miss, the rate that meets it. */
export function describeOutcome(result: ProbeResult): string | null {
  const first = result.runs.find(isRateRun);
  if (!first) return null;
  if (first.meetsTarget === null) {
    return `A fault broke the run at ${describeRate(first.arrivals.askedPerS)}, so it says nothing of the target.`;
  }
  return [...firstRunSentences(first, result.target), searchSentence(result)].filter(Boolean).join(' ');
}

function describePeak({ requestsPerS, sessions }: PlanFinding['planned']): string {
  return `${describeRate(requestsPerS)}${sessions ? ` from ${formatCount(sessions, 'agent session')}` : ''} at peak`;
}

function describeNeed({ replicas, monthlyUsd }: Fleet, { headroom }: PlanFinding['planned'], money: Money): string {
  const spare = headroom > 0 ? `, with your ${formatPercent(headroom)} headroom` : '';
  return `the peak needs ${formatCount(replicas, 'replica')}${spare}, for ${money(monthlyUsd)} per month`;
}

export function describePlanFinding({ deployment, planned, outcome }: PlanFinding, money: Money): string | null {
  const replicas = formatCount(planned.replicas, 'replica');
  const peak = describePeak(planned);
  const given = `If this server is ${describeReplica(deployment)}`;
  switch (outcome.kind) {
    case 'holds':
      return `${given}, the plan holds: ${replicas}, each with ${peak}, for ${money(planned.monthlyUsd)} per month.`;
    case 'repriced':
      return `${given}, ${describeNeed(outcome.fleet, planned, money)}. The plan had ${replicas} for ${money(planned.monthlyUsd)}.`;
    case 'fails':
      return `${given}, the plan fails: it gives each replica ${peak}.`;
    case 'other-server':
      return `That does not check the plan, whose replica is ${describeReplica(deployment)}.`;
    case 'rate-not-reached':
      return `That does not check the plan, which gives each replica ${peak}.`;
    case 'other-lengths':
      return 'That does not check the plan: the server’s prompts or replies were not of the plan’s lengths.';
    case 'no-rate-found':
      return null;
  }
}

export const describeOtherPlan = ({ deployment, planned }: PlanFinding): string =>
  `This checked an earlier plan, not the one on the page: ${formatCount(planned.replicas, 'replica')} of ${describeReplica(deployment)}, each with ${describePeak(planned)}.`;

/** For the verdict. Null for a check that neither passed nor failed the plan. */
export function describeStanding(result: ProbeResult, { planned, outcome }: PlanFinding, money: Money): string | null {
  const { met, missed } = bracketOf(result.runs);
  const check = `your check of ${formatDate(result.date)}`;
  const metRate = describeRate(met?.arrivals.askedPerS ?? null);
  switch (outcome.kind) {
    case 'holds':
      return `This plan passed ${check}: one replica met your target at ${metRate}.`;
    case 'repriced':
      return `This plan failed ${check}. One replica met your target only up to ${metRate}, so ${describeNeed(outcome.fleet, planned, money)}.`;
    case 'fails':
      return result.runs.some(isHopeless)
        ? `This plan failed ${check}: even one request at a time missed your target.`
        : `This plan failed ${check}: one replica missed your target at ${describeRate(missed?.arrivals.askedPerS ?? null)}.`;
    default:
      return null;
  }
}

export function describeMismatch(served: Served, planned: Deployment): string | null {
  const { model, precision, engine } = mismatchesOf(served, planned);
  const differences = [
    model && `${modelName(model)}, not ${modelName(planned.model)}`,
    precision && `${precisionName(precision)}, not ${precisionName(planned.precision)}`,
    engine && `${engineById(engine).name}, not ${engineById(planned.engine).name}`,
  ].filter(Boolean);
  return differences.length > 0 ? `This server is not the plan’s: it runs ${differences.join(', and ')}.` : null;
}

const MISS_NAMES: Record<Miss, string> = {
  overload: 'overload',
  ttft: 'TTFT',
  speed: 'speed',
  failures: 'failures',
  unfinished: 'out of time',
};

function verdictOf({ meetsTarget, arrivals }: ProbeRun): string {
  if (meetsTarget === null) return arrivals ? 'fault' : 'no target';
  if (meetsTarget) return 'met';
  return arrivals ? `missed: ${arrivals.misses.map((miss) => MISS_NAMES[miss]).join(', ')}` : 'missed';
}

export function rateTable({ runs, target }: ProbeResult): Table {
  return {
    header: [
      'Asked req/s',
      'Finished req/s',
      'Requests',
      `${statisticOf(target).replace('median', 'Median')}, ms`,
      'Tokens/s per user',
      'Most in flight / cap',
      'Failed',
      'Target',
    ],
    rows: runs.map((run) => [
      run.arrivals ? formatNumber(run.arrivals.askedPerS) : 'one at a time',
      formatNumber(run.requestsPerS),
      formatNumber(requestsOf(run)),
      formatNumber(ttftMsOf(run, target)),
      formatNumber(speedOf(run)) + (run.areTokensEstimated ? ' (est.)' : ''),
      `${formatNumber(run.peakConcurrency)} / ${formatNumber(run.concurrency)}`,
      formatNumber(run.failed),
      verdictOf(run),
    ]),
  };
}
