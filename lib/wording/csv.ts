import Papa from 'papaparse';
import { precisionName } from '../catalog/precision';
import { PRICE_LIST } from '../catalog/price-lists';
import type { Option, SizedOption } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { describeReplica, usdToBudget } from './option';
import { describeEvidence, describeTtftStatistic } from './option-detail';
import { wordedWarnings } from './reasons';
import { describeModelName, describePayment, describeVolume } from './summary';

/** Null is unknown, and leaves the cell empty. */
type Cell = string | number | null;

/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';
/** What a spreadsheet would run. Some trim a cell first. */
const FORMULA = /^(\s*[=+\-@]|[\t\r])/;

/** A cell that looks like a formula gets a leading apostrophe, and so stays text. */
export function toCsv(rows: Record<string, Cell>[]): string {
  return `${BYTE_ORDER_MARK}${Papa.unparse(rows, { escapeFormulae: FORMULA })}\r\n`;
}

const rounded = (value: number | null | undefined, decimals: number): Cell =>
  typeof value === 'number' ? Number(value.toFixed(decimals)) : null;

const yesOrNo = (isSo: boolean): string => (isSo ? 'yes' : 'no');

function describePriceSource({ price }: Option): string {
  const { name, licence } = PRICE_LIST.source;
  return price.date ? `${price.basis}, from ${name} (${licence})` : price.basis;
}

function rowOf(sized: SizedOption, priced: Option | null, plan: Plan, today: string): Record<string, Cell> {
  const { server, point } = sized;
  const { scenario, workload, verdict } = plan;
  const { code, perUsd } = scenario.currency ?? { code: 'USD', perUsd: 1 };
  const money = (usd: number | null | undefined, decimals = 2) => rounded(usd && usd * perUsd, decimals);
  const percentile = scenario.target.ttftPercentile;
  // Nobody waits on a batch.
  const target = scenario.traffic.batch ? { ttftMs: null, tokPerSPerUser: null } : scenario.target;
  return {
    Engine: server.engine.name,
    Replica: describeReplica(server),
    Replicas: sized.replicas,
    [`Total ${plan.usage.deadlineHours ? 'for the batch' : 'per month'} (${code})`]: money(priced?.bill.totalUsd),
    [`To budget (${code})`]: money(priced && usdToBudget(priced)),
    [`80% range, low (${code})`]: money(priced?.billRange?.low.totalUsd),
    [`Per 1M output tokens at your traffic (${code})`]: money(priced?.atYourTraffic.allOnOutput, 4),
    [`Per 1M output tokens at full load (${code})`]: money(priced?.atFullLoad.allOnOutput, 4),
    [`Per GPU-hour (${code})`]: money(priced?.price.usdPerGpuHour, 4),
    Recommended: yesOrNo(priced !== null && priced === verdict.option),
    Eligible: yesOrNo(priced?.exclusion === null),
    Evidence: sized.evidence,
    'Planned tokens/s per replica': rounded(sized.capacityTokPerS, 1),
    'Tokens/s per user': rounded(point.outputTokPerS / point.concurrency, 1),
    'TTFT (ms)': rounded(point.ttftMs, 0),
    'TTFT statistic': describeTtftStatistic(sized, percentile),
    'Utilisation (%)': rounded(priced && priced.utilisation * 100, 1),
    Model: describeModelName(plan),
    Precision: precisionName(scenario.precision),
    Traffic: describeVolume(plan),
    'Input tokens per request': workload.inputTokens,
    'Output tokens per request': workload.outputTokens,
    'TTFT limit (ms)': target.ttftMs,
    'Least tokens/s per user': target.tokPerSPerUser,
    'Paid as': describePayment(plan),
    'Speed source': describeEvidence(sized),
    'Price source': priced && describePriceSource(priced),
    Warnings: wordedWarnings(sized)
      .map(({ message }) => message)
      .join(' '),
    'Exported on': today,
  };
}

/** Every set-up that meets the target, cheapest first. Each row says what it is for, so it survives a sort or a paste. */
export function setupsAsCsv(plan: Plan, today: string): string {
  return toCsv([
    ...plan.options.map((option) => rowOf(option, option, plan, today)),
    ...plan.unpriced.map((sized) => rowOf(sized, null, plan, today)),
  ]);
}
