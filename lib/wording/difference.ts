import { canonicalJson } from '../base/collections';
import { formatDate, formatPercent } from '../base/format';
import { type Money, moneyIn } from '../base/money';
import { toDigits } from '../base/statistics';
import type { Option } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { valueAt } from '../scenario/paths';
import { describeField, SCENARIO_FIELDS } from './fields';
import { describeChoice, describeCost, describeTotal } from './option';
import { periodOf, totalTitleOf } from './period';

/** A name, what was pinned, what it is now, and for a figure the difference. */
type ComparedRow = [name: string, pinned: string, now: string, difference: string];

const NO_BILL = 'no bill';

/** A difference from an estimate is no better known than the estimate. */
function describeChange(beforeUsd: number, afterUsd: number, money: Money, isEstimate: boolean): string {
  const size = Math.abs(afterUsd - beforeUsd);
  if (size <= beforeUsd * 1e-9) return 'same';
  // Bills of two digits say little of a difference under a tenth of them.
  const [rounded, digits] = size < beforeUsd / 10 ? [money.veryRough, 1] : [money.rough, 2];
  const amount = isEstimate ? `≈${rounded(size)}` : money(size);
  const share = isEstimate ? toDigits(size / beforeUsd, digits) : size / beforeUsd;
  return `${amount} ${afterUsd > beforeUsd ? 'more' : 'less'} (${formatPercent(share)})`;
}

/** Both bills, in the current scenario's currency. */
export function compareBills(pinned: Plan, now: Plan): ComparedRow[] {
  const money = moneyIn(now.scenario.currency);
  const [before, after] = [pinned.verdict.option, now.verdict.option];
  const row = (name: string, text: (option: Option) => string, usd?: (option: Option) => number): ComparedRow => [
    name,
    before ? text(before) : NO_BILL,
    after ? text(after) : NO_BILL,
    usd && before && after
      ? describeChange(usd(before), usd(after), money, Boolean(before.billRange || after.billRange))
      : '',
  ];
  const price = (name: string, usd: (option: Option) => number) =>
    row(name, (option) => describeCost(option, usd(option), money), usd);
  return [
    row('Set-up', describeChoice),
    row('Evidence', ({ evidence, warnings }) => (warnings.length > 0 ? `${evidence}, with a warning` : evidence)),
    // A batch's total and a monthly bill have no difference.
    periodOf(pinned) === periodOf(now)
      ? price(totalTitleOf(now.scenario), ({ bill }) => bill.totalUsd)
      : row('Bill', (option) => `${describeTotal(option, money)} ${periodOf(option)}`),
    price('Per 1M output tokens, at your traffic', ({ atYourTraffic }) => atYourTraffic.allOnOutput),
    price('Per 1M output tokens, at full load', ({ atFullLoad }) => atFullLoad.allOnOutput),
  ];
}

/** Prices that a link carries matter only as the price that each verdict pays, and a currency only changes how it is shown. */
const NO_ASSUMPTION = /^currency$|\.listed/;

/** "Headroom: 20% → 30%", for each field that differs. */
export function changedAssumptions(pinned: Plan, now: Plan): string[] {
  const changes = SCENARIO_FIELDS.flatMap(([path, field]) => {
    const [before, after] = [pinned, now].map(({ scenario }) => canonicalJson(valueAt(scenario, path) ?? null));
    if (before === after || NO_ASSUMPTION.test(path)) return [];
    return `${field.label}: ${[pinned, now].map(({ scenario }) => describeField(scenario, path, field)).join(' → ')}`;
  });
  const [was, is] = [pinned, now].map(({ verdict }) => verdict.option?.price);
  if (!was?.date || !is?.date || was.date === is.date) return changes;
  return [...changes, `GPU list prices: ${formatDate(was.date)} → ${formatDate(is.date)}`];
}
