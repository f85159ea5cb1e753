import { type Fields, fieldsOf, parseFields, textOf } from './json';
import type { Redact } from './redact';

/** What went wrong, and what to do about it. None names the endpoint, because messages go into result files. */
const ADVICE = {
  refused: 'The connection was refused. Check the port in the URL, and that the server is running and has not crashed.',
  'unknown-host': 'The host name was not found. Check its spelling, and any VPN that it needs.',
  unreachable: 'The server could not be reached. Check the URL, and any firewall or tunnel on the way.',
  certificate:
    'The TLS certificate is not trusted for this host. Renew it, or start Tokenbill with NODE_EXTRA_CA_CERTS naming the file of the authority that signed it.',
  'not-tls': 'The server does not speak TLS on this port. Try http:// in place of https://.',
  dropped: 'The connection closed before the reply ended. See whether the server crashed or ran out of memory.',
  stalled: 'The stream stalled: no token came in time. Check the server’s log, or raise the stall limit.',
  redirect: 'The server answered with a redirect, which a probe never follows. Use the address that it leads to.',
  unauthorized: 'The server refused the API key. Check that the key is given, and is the one that it expects.',
  'not-found': 'The server has no such route or model. Check the URL and the model’s name, or try the other API.',
  'rate-limited': 'The server is limiting the rate. Lower the load, or probe the engine behind the gateway.',
  'context-overflow': 'The request does not fit the context. Shorten the request, or serve a longer context.',
  rejected: 'The server rejected the request. Check the model’s name, or try the other API.',
  'server-error': 'The server failed. Check its log, and lower the load if it is overloaded.',
  html: 'The reply is a web page. Use the URL of the OpenAI-compatible API, not of a dashboard or a sign-in page.',
  malformed: 'The reply is not an OpenAI-compatible stream. Check the URL, and that any gateway lets streams through.',
  'too-large': 'The reply is far larger than was asked for. Check that the URL is an OpenAI-compatible API.',
  empty: 'The reply held no tokens. Try the other API, and check the model’s chat template.',
  'too-slow': 'No reply finished within the time for a level. Raise that limit, or ask for fewer output tokens.',
} as const;

export type FaultCause = keyof typeof ADVICE;

/** Each reads after a count: "3 stalled". */
export const FAULT_NAMES: Record<FaultCause, string> = {
  refused: 'refused a connection',
  'unknown-host': 'to an unknown host',
  unreachable: 'could not connect',
  certificate: 'met an untrusted certificate',
  'not-tls': 'met a port without TLS',
  dropped: 'dropped',
  stalled: 'stalled',
  redirect: 'redirected',
  unauthorized: 'not authorised',
  'not-found': 'not found',
  'rate-limited': 'rate limited',
  'context-overflow': 'too long for the context',
  rejected: 'rejected',
  'server-error': 'with a server error',
  html: 'answered with a web page',
  malformed: 'malformed',
  'too-large': 'too large',
  empty: 'empty',
  'too-slow': 'too slow',
};

export interface Fault {
  cause: FaultCause;
  message: string;
}

export const faultOf = (cause: FaultCause, detail = ''): Fault => ({
  cause,
  message: detail ? `${ADVICE[cause]} (${detail})` : ADVICE[cause],
});

/** A fault that ends what the caller was doing. */
export class FaultError extends Error {
  override name = 'FaultError';
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

const MAX_QUOTE_LENGTH = 240;
const CONTEXT_OVERFLOW =
  /context[ _](length|size|window)|max(imum)?[ _](model|seq|input|num)[ _](len|tokens)|(prompt|input) is too long|(prompt|input) length\b.{0,40}\bexceeds/i;

/** The message, wherever this engine keeps it. */
function errorTextOf({ error, message, detail }: Fields): string {
  const text = textOf(fieldsOf(error).message) || textOf(error) || textOf(message) || textOf(detail);
  return text || (detail ? JSON.stringify(detail) : '');
}

// Redacting comes first: a key cut in half would no longer be found.
const quote = (text: string, redact: Redact): string =>
  redact(text)
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim()
    .slice(0, MAX_QUOTE_LENGTH);

export const isHtml = (body: string): boolean => /^\s*</.test(body);

export const reportsError = (fields: Fields): boolean => Boolean(fields.error) || fields.object === 'error';

/** An error that came under status 200. */
export function faultOfErrorEvent(fields: Fields, redact: Redact): Fault {
  const text = errorTextOf(fields);
  return faultOf(CONTEXT_OVERFLOW.test(text) ? 'context-overflow' : 'server-error', quote(text, redact));
}

function causeOfStatus(status: number, body: string): FaultCause {
  if (status < 400) return 'redirect';
  if (status === 401 || status === 403) return 'unauthorized';
  if (status === 404 || status === 405) return 'not-found';
  if (status === 429) return 'rate-limited';
  if (status === 413 || CONTEXT_OVERFLOW.test(body)) return 'context-overflow';
  if (status >= 500) return 'server-error';
  return isHtml(body) ? 'html' : 'rejected';
}

export function faultOfStatus(status: number, body: string, redact: Redact): Fault {
  const cause = causeOfStatus(status, body);
  const fields = parseFields(body);
  // Servers echo the ends of a refused key, in runs too short to redact.
  const isQuotable = cause !== 'unauthorized' && cause !== 'redirect' && !isHtml(body);
  const said = isQuotable ? quote(fields ? errorTextOf(fields) : body, redact) : '';
  return faultOf(cause, said ? `HTTP ${status}: ${said}` : `HTTP ${status}`);
}

const CAUSE_BY_CODE: [RegExp, FaultCause][] = [
  [/ECONNREFUSED/, 'refused'],
  [/ENOTFOUND|EAI_/, 'unknown-host'],
  [/CERT|UNABLE_TO_VERIFY|UNABLE_TO_GET_ISSUER/, 'certificate'],
  [/ERR_SSL|EPROTO/, 'not-tls'],
  [/ECONNRESET|EPIPE|UND_ERR_SOCKET|CONTENT_LENGTH_MISMATCH/, 'dropped'],
  [/HPE_|HTTPParserError|HEADERS_OVERFLOW/, 'malformed'],
];

/** Only the error's code is passed on: its message names the address. */
export function faultOfNetworkError(error: unknown): Fault {
  if (error instanceof FaultError) return error.fault;
  const { code, name } = fieldsOf(error);
  const label = textOf(code) || textOf(name);
  return faultOf(CAUSE_BY_CODE.find(([pattern]) => pattern.test(label))?.[1] ?? 'unreachable', label);
}
