import type { ApiBill, Obstacle } from '../analysis/hosted';
import { UNKNOWN } from '../base/format';
import type { Money } from '../base/money';
import { isUpperBound } from '../cost/api-price';

// The words that every view of the ways to pay shares.

export const WAY_NAMES = { rented: 'Rent', owned: 'Own', hosted: 'Hosted API' };

export const SERVER_PRICE_NAMES = { yours: 'your price', listed: 'reported list prices', assumed: 'assumed price' };

/** For a cell or a card. */
export const RULED_OUT_BRIEFLY: Record<Obstacle, string> = {
  'on-site-data': 'data stays on site',
  'fine-tune': 'not for fine-tunes',
  withdrawn: 'offer withdrawn',
  'context-too-short': 'context too short',
};

export const RULED_OUT: Record<Obstacle, string> = {
  'on-site-data': 'Ruled out: your data must stay on site.',
  'fine-tune':
    "Ruled out: this is the base model's price, and a model that you fine-tune or change weekly needs a quote of its own.",
  withdrawn: 'Ruled out: this offer was withdrawn after the price was saved.',
  'context-too-short': 'Ruled out: your requests are longer than its context.',
};

/** One way to serve the traffic. */
export interface Way {
  name: string;
  monthly: string;
  /** "budget $15,000", beside a bill that is not measured. */
  budget?: string | null;
  /** What the bill means for the choice. */
  finding: string;
  basis: string;
  /** The day of its list price. */
  date: string | null;
}

export const withoutPrice = (name: string, finding: string): Way => ({
  name,
  monthly: UNKNOWN,
  finding,
  basis: '',
  date: null,
});

/** An API's bill, or any share or multiple of it. */
export const describeApiBill = (bill: ApiBill, money: Money, usd: number | null = bill.monthlyUsd): string =>
  `${isUpperBound(bill) ? 'at most ' : ''}${money(usd)}`;
