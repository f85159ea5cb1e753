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

/** The token in a link or a whole URL, perhaps with stray characters after it. Null if it has none. */
export function tokenIn(link: string): string | null {
  const text = unmangled(link);
  const inQuery = /[?&;]s(?:=([^&#]*)|$)/.exec(text);
  if (!inQuery) return null;
  const [, token = ''] = inQuery;
  return token.startsWith(IN_FRAGMENT) ? (text.split('#')[1] ?? '') : token;
}

/** Tells a link from the name of a file. */
export const isLink = (text: string): boolean => /^[\s<("']*(https?:\/\/|\/?\?)|[?&]s=/i.test(text);
