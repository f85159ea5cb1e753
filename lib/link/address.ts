import { InputError } from '../base/input-error';

type LinkFault = 'empty' | 'cut' | 'damaged' | 'oversized' | 'too-new' | 'invalid';

export class LinkError extends InputError {
  readonly fault: LinkFault;

  constructor(fault: LinkFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

/** Proxies refuse request lines of about 8 kB, so a longer token goes in the fragment, which no server sees. */
const MAX_QUERY_TOKEN_LENGTH = 6000;

/** Stands in the query for a token that is in the fragment. */
export const IN_FRAGMENT = 'long';

export const fitsInQuery = (token: string): boolean => token.length <= MAX_QUERY_TOKEN_LENGTH;

/** The part of an address from `?` on. `extras` are further parameters, such as a widget's theme. */
export function queryFor(token: string, extras: Record<string, string> = {}): string {
  const isLong = !fitsInQuery(token);
  return `?${new URLSearchParams({ ...extras, s: isLong ? IN_FRAGMENT : token })}${isLong ? `#${token}` : ''}`;
}

/** Undoes mail's line wrapping, Markdown's escapes and a redirector's percent-encoding. */
function unmangled(text: string): string {
  return text
    .replace(/%(?:25)*([0-7][\da-f])/gi, (_escape, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/[\s\\>\u00ad\u200b]/g, '');
}

/** A query's plain settings, such as a tab or a filter, in order. It forgives `&amp;`, and a sentence's closing marks. */
export function settingsIn(query: string): Map<string, string> {
  const pairs = unmangled(query).matchAll(/[?&;]\+*([a-z]+)=([\w.-]*)/gi);
  const settings = new Map<string, string>();
  for (const [, name = '', value = ''] of pairs) {
    if (!settings.has(name.toLowerCase())) settings.set(name.toLowerCase(), value.replace(/\.+$/, ''));
  }
  return settings;
}

/** The `s` parameter, in either case and after `&amp;` or a space too. Null if there is none. */
function parameterIn(link: string): string | null {
  const match = /[?&;]\+*s(?:=([^&#]*)|$)/i.exec(unmangled(link));
  return match && (match[1] ?? '');
}

/** A token that has lost its `s=`. */
const STRAY_TOKEN = /(?<![\d.])[1-9]\d?\.[1-9]\d{1,5}\.(?=\d*[a-z_-])[\w-]{14,}/i;

/**
 * The token in a link or a whole URL, perhaps with stray characters after it. Null if it has none, and `IN_FRAGMENT`
 * if it is in a fragment that is not here.
 */
export function tokenIn(link: string): string | null {
  const text = unmangled(link);
  const token = parameterIn(text);
  if (token === null) return STRAY_TOKEN.exec(text)?.[0] ?? null;
  return token.startsWith(IN_FRAGMENT) ? (text.split('#')[1] ?? IN_FRAGMENT) : token;
}

/** The parameters of a query that are no part of its link, such as the open tab. */
export const extrasIn = (query: string): Record<string, string> =>
  Object.fromEntries([...new URLSearchParams(query)].filter((pair) => tokenIn(`?${pair.join('=')}`) === null));

/** Tells a link from the name of a file. */
export const isLink = (text: string): boolean =>
  /^[\s<("']*(https?:\/\/|\/?\?)/i.test(text) || parameterIn(text) !== null;
