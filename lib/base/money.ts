import { UNKNOWN } from './format';
import { toDigits, toDigitsTowards } from './statistics';

export interface Currency {
  code: string;
  perUsd: number;
}

/** Takes US dollars and shows the user's currency. */
type MoneyFormat = (usd: number | null | undefined) => string;

export interface Money extends MoneyFormat {
  /** For axes: $12K. */
  compact: MoneyFormat;
  /** For estimates, to two digits: $8,200. */
  rough: MoneyFormat;
  /** The same for a ceiling, which rounding must not lower. */
  roughUp: MoneyFormat;
  /** To one digit: $8,000. */
  veryRough: MoneyFormat;
}

const US_DOLLARS: Currency = { code: 'USD', perUsd: 1 };

/** Other symbols differ between versions of ICU, and so between the server and the browser. */
const SETTLED_SYMBOLS = ['USD', 'EUR', 'GBP', 'JPY', 'INR', 'KRW', 'CNY', 'CAD', 'AUD', 'NZD', 'BRL', 'MXN', 'ILS'];

function createMoney({ code, perUsd }: Currency): Money {
  const currencyDisplay = SETTLED_SYMBOLS.includes(code) ? 'symbol' : 'code';
  const intl = (options: Intl.NumberFormatOptions) =>
    new Intl.NumberFormat('en-US', { style: 'currency', currency: code, currencyDisplay, ...options });
  const whole = intl({ maximumFractionDigits: 0 });
  const cents = intl({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
  // A request can cost a hundredth of a cent, which must not read as free.
  const tiny = intl({ maximumSignificantDigits: 2, minimumSignificantDigits: 2 });
  const compact = intl({ notation: 'compact', maximumSignificantDigits: 3 });
  const using =
    (format: (amount: number) => string): MoneyFormat =>
    (usd) =>
      typeof usd === 'number' && Number.isFinite(usd) ? format(usd * perUsd) : UNKNOWN;
  function plain(amount: number, wholeFrom: number): string {
    const size = Math.abs(amount);
    return (size >= wholeFrom || size === 0 ? whole : size >= 0.1 ? cents : tiny).format(amount);
  }
  return Object.assign(
    using((amount) => plain(amount, 100)),
    {
      compact: using(compact.format),
      rough: using((amount) => plain(toDigits(amount, 2), 10)),
      roughUp: using((amount) => plain(toDigitsTowards('up', amount, 2), 10)),
      veryRough: using((amount) => plain(toDigits(amount, 1), 10)),
    },
  );
}

// Building an Intl formatter is slow, and a page shows one currency at a time.
let last = { currency: US_DOLLARS, money: createMoney(US_DOLLARS) };

export function moneyIn(chosen: Currency | null): Money {
  const currency = chosen ?? US_DOLLARS;
  if (currency.code !== last.currency.code || currency.perUsd !== last.currency.perUsd) {
    last = { currency, money: createMoney(currency) };
  }
  return last.money;
}
