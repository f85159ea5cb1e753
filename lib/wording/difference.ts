import { unique } from '../base/collections';
import { formatPercent } from '../base/format';
import { type Money, moneyIn } from '../base/money';
import type { Option } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { assumptionsOf } from './assumptions';
import { about, describeChoice, describeTotal } from './option';

/** A name, what was pinned, what it is now, and for a figure the difference. */
type ComparedRow = [name: string, pinned: string, now: string, difference: string];

const NO_BILL = 'no bill';

function describeChange(beforeUsd: number, afterUsd: number, money: Money): string {
  const size = Math.abs(afterUsd - beforeUsd);
  if (size <= beforeUsd * 1e-9) return 'same';
  return `${money(size)} ${afterUsd > beforeUsd ? 'more' : 'less'} (${formatPercent(size / beforeUsd)})`;
}

/** Both bills, in the current scenario's currency. */
export function compareBills(pinned: Plan, now: Plan): ComparedRow[] {
  const money = moneyIn(now.scenario.currency);
  const [before, after] = [pinned.verdict.option, now.verdict.option];
  const row = (name: string, text: (option: Option) => string, usd?: (option: Option) => number): ComparedRow => [
    name,
    before ? text(before) : NO_BILL,
    after ? text(after) : NO_BILL,
    usd && before && after ? (about(before) || about(after)) + describeChange(usd(before), usd(after), money) : '',
  ];
  const price = (name: string, usd: (option: Option) => number) =>
    row(name, (option) => about(option) + money(usd(option)), usd);
  return [
    row('Set-up', describeChoice),
    row('Evidence', ({ evidence, warnings }) => (warnings.length > 0 ? `${evidence}, with a warning` : evidence)),
    row(
      'A month',
      (option) => about(option) + describeTotal(option, money),
      ({ bill }) => bill.totalUsd,
    ),
    price('1M output at your traffic', ({ atYourTraffic }) => atYourTraffic.allOnOutput),
    price('1M output at full load', ({ atFullLoad }) => atFullLoad.allOnOutput),
  ];
}

/** "Traffic: 3B output tokens a month → 7B output tokens a month", for each assumption that differs. */
export function changedAssumptions(pinned: Plan, now: Plan): string[] {
  const [before, after] = [assumptionsOf(pinned), assumptionsOf(now)];
  return unique([...Object.keys(before), ...Object.keys(after)])
    .filter((name) => before[name] !== after[name])
    .map((name) => `${name}: ${before[name] ?? 'none'} → ${after[name] ?? 'none'}`);
}
