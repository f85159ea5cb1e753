import { closedBillOf } from '../analysis/alternatives';
import { type Commitment, type FleetOutlook, type Forecast, forecastOf, type Outlook } from '../analysis/forecast';
import { type ApiBill, hostedBillOf } from '../analysis/hosted';
import { machineOf } from '../analysis/purchase';
import { formatCount, formatNumber, formatPercent } from '../base/format';
import { type Money, moneyIn } from '../base/money';
import { hostedProviderName } from '../catalog/hosted-list';
import { providerName } from '../catalog/price-lists';
import type { Option } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { describeAmount, unitNameOf } from './threshold';
import { describeApiBill, WAY_NAMES } from './way';

/** One way to pay, as a row of the forecast's table and a line of its chart. */
export interface ForecastRow {
  id: Exclude<keyof Forecast, 'volumes'>;
  name: string;
  monthlyUsd: number[];
  isEstimate: boolean;
  total: string;
  budget: string;
  note: string;
}

export interface ForecastText {
  title: string;
  rows: ForecastRow[];
  /** What to commit to. Empty where renting is no choice. */
  advice: string;
}

const isEstimated = ({ fleets }: FleetOutlook): boolean => fleets.some(({ billRange }) => billRange);

const costIn = (outlook: FleetOutlook, usd: number, money: Money): string =>
  isEstimated(outlook) ? `≈${money.rough(usd)}` : money(usd);

/** "vLLM on 2 to 4 × H100 SXM, then SGLang on 4 × B200 SXM from month 7". */
function describePath({ fleets }: FleetOutlook): string {
  const isSameKind = (a: Option, b?: Option) => a.server.engine === b?.server.engine && a.server.gpu === b.server.gpu;
  const starts = [...fleets.keys()].filter((month) => !isSameKind(fleets[month] as Option, fleets[month - 1]));
  const stages = starts.map((start, index) => {
    const [first, last] = [fleets[start], fleets[(starts[index + 1] ?? fleets.length) - 1]] as [Option, Option];
    const [from, to] = [first, last].map(({ bill }) => formatNumber(bill.billedGpus));
    const { engine, gpu } = first.server;
    return `${engine.name} on ${from === to ? from : `${from} to ${to}`} × ${gpu.name}${start > 0 ? ` from month ${start + 1}` : ''}`;
  });
  return stages.join(', then ');
}

function describePurchases(owned: FleetOutlook, plan: Plan, money: Money): string {
  const last = owned.fleets.at(-1) as Option;
  const machine = machineOf(last, plan);
  const usd = machine && (machine.usd * last.bill.billedGpus) / machine.gpus;
  return `${describePath(owned)}. The servers cost ${money(usd)}, spread over ${formatCount(plan.scenario.ownership.lifeYears, 'year')}`;
}

function describeCommitment(commitment: Commitment, onDemand: FleetOutlook, { scenario }: Plan, money: Money): string {
  const { contract, gpus, fleets, totalUsd, lossWithoutGrowthUsd: loss } = commitment;
  const { provider } = scenario.prices;
  const months = contract.termMonths ?? fleets.length;
  const seller = provider ? `${providerName(provider)}'s listed rate` : 'the median listed rate';
  const rate = `${money(contract.usdPerGpuHour)} per GPU-hour (${contract.termMonths ? seller : 'your quote'})`;
  const renewal = fleets.length >= 2 * months ? ', and renew' : '';
  const cost = (usd: number) => costIn(commitment, usd, money);
  const downside = loss > 0 ? `costs ${cost(loss)} more than on demand` : `still saves ${cost(-loss)}`;
  return [
    `Commit to ${formatNumber(gpus)} × ${fleets[0]?.server.gpu.name} for ${formatCount(months, 'month')} at ${rate}${renewal}.`,
    `That saves ${cost(onDemand.totalUsd - totalUsd)}.`,
    scenario.forecast.growthPerMonth > 0 && `If the growth does not come, it ${downside}.`,
    isEstimated(commitment) && 'The size of this fleet is an estimate, so measure it before you sign.',
  ]
    .filter(Boolean)
    .join(' ');
}

const WITHOUT_SPOT = 'These totals leave out your spot rate, which no seller promises for months.';

function adviceOn({ committed, onDemand }: Forecast, plan: Plan, money: Money): string {
  if (!onDemand) return '';
  if (typeof committed !== 'string') return describeCommitment(committed, onDemand, plan, money);
  const finding =
    committed === 'dearer'
      ? 'Commit to nothing: over this forecast, no known term price beats renting on demand.'
      : 'No term price is known for these GPUs and this many months.';
  return `${finding} ${plan.scenario.prices.provider ? 'Give' : 'Choose a provider, or give'} your own quote to weigh one.`;
}

function titleOf({ volumes }: Forecast, { scenario }: Plan): string {
  const { months, growthPerMonth } = scenario.forecast;
  if (growthPerMonth === 0) return `${formatCount(months, 'month')} of today's traffic`;
  const trend = `${growthPerMonth > 0 ? 'growing' : 'shrinking'} ${formatPercent(Math.abs(growthPerMonth))} per month`;
  return `${formatCount(months, 'month')}, ${trend} to ${describeAmount('up', volumes.at(-1) ?? 0, scenario)} ${unitNameOf(scenario)}`;
}

/** Null for a batch, and where no way has a price. */
export function describeForecast(plan: Plan): ForecastText | null {
  const forecast = forecastOf(plan);
  if (!forecast) return null;
  const money = moneyIn(plan.scenario.currency);
  const { onDemand, committed, owned, hosted, closed, seats } = forecast;
  const fleetRow = (id: ForecastRow['id'], name: string, outlook: FleetOutlook, note: string): ForecastRow => ({
    id,
    name,
    monthlyUsd: outlook.monthlyUsd,
    isEstimate: isEstimated(outlook),
    total: costIn(outlook, outlook.totalUsd, money),
    budget: outlook.budgetUsd === null ? '' : money.roughUp(outlook.budgetUsd),
    note,
  });
  const apiRow = (
    id: ForecastRow['id'],
    name: string,
    { monthlyUsd, totalUsd }: Outlook,
    bill: ApiBill | null,
    note: string,
  ): ForecastRow => {
    const total = bill ? describeApiBill(bill, money, totalUsd) : money(totalUsd);
    return { id, name, monthlyUsd, isEstimate: false, total, budget: '', note };
  };
  const hostedBill = hostedBillOf(plan);
  const seller = hostedBill?.offer.provider;
  const rows = [
    onDemand && fleetRow('onDemand', 'Rent on demand', onDemand, describePath(onDemand)),
    typeof committed !== 'string' &&
      fleetRow(
        'committed',
        'Rent with a commitment',
        committed,
        `${describePath(committed)}, ${formatNumber(committed.gpus)} committed`,
      ),
    owned && fleetRow('owned', WAY_NAMES.owned, owned, describePurchases(owned, plan, money)),
    hosted &&
      apiRow('hosted', WAY_NAMES.hosted, hosted, hostedBill, seller ? hostedProviderName(seller) : 'Your price'),
    closed &&
      apiRow(
        'closed',
        plan.scenario.prices.closedModel ?? '',
        closed,
        closedBillOf(plan),
        'The same tokens, on another model',
      ),
    seats && apiRow('seats', 'Seats', seats, null, 'Before any metered use'),
  ].flatMap((row) => row || []);
  const advice = adviceOn(forecast, plan, money);
  const isSpot = advice !== '' && plan.scenario.prices.billing === 'spot';
  return rows.length > 0
    ? { title: titleOf(forecast, plan), rows, advice: isSpot ? `${WITHOUT_SPOT} ${advice}` : advice }
    : null;
}

/** As the page, the command and the memo show it. */
export function forecastTable({ rows }: ForecastText): { header: string[]; rows: string[][] } {
  return {
    header: ['Way to pay', 'Total', 'To budget', 'Basis'],
    rows: rows.map(({ name, total, budget, note }) => [name, total, budget, note]),
  };
}
