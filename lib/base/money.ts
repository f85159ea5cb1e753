import { UNKNOWN } from './format';

export interface Currency {
  code: string;
  perUsd: number;
}

/** Takes US dollars and shows the user's currency. */
type MoneyFormat = (usd: number | null | undefined) => string;

export interface Money extends MoneyFormat {
  /** For axes: $12K. */
  compact: MoneyFormat;
}

const US_DOLLARS: Currency = { code: 'USD', perUsd: 1 };

function createMoney({ code, perUsd }: Currency): Money {
  const intl = (options: Intl.NumberFormatOptions) =>
    new Intl.NumberFormat('en-US', { style: 'currency', currency: code, ...options });
  const whole = intl({ maximumFractionDigits: 0 });
  const cents = intl({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
  // A request can cost a hundredth of a cent, which must not read as free.
  const tiny = intl({ maximumSignificantDigits: 2, minimumSignificantDigits: 2 });
  const compact = intl({ notation: 'compact', maximumSignificantDigits: 3 });
  const using = (choose: (size: number) => Intl.NumberFormat): MoneyFormat => {
    return (usd) =>
      typeof usd === 'number' && Number.isFinite(usd) ? choose(Math.abs(usd * perUsd)).format(usd * perUsd) : UNKNOWN;
  };
  return Object.assign(
    using((size) => (size >= 100 || size === 0 ? whole : size >= 0.1 ? cents : tiny)),
    { compact: using(() => compact) },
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
