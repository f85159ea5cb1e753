import { InputError } from '../base/input-error';
import { isPrivate } from './address-policy';

/** Where to measure, as the user typed it. Never logged, stored or sent back. */
export interface EndpointInput {
  url: string;
  apiKey?: string | undefined;
}

export interface Endpoint {
  /** Ends in the API's version, with no slash after it. */
  baseUrl: URL;
  apiKey: string | null;
}

const MAX_URL_LENGTH = 2000;
const MAX_KEY_LENGTH = 8192;
const EXAMPLE = 'such as http://localhost:8000/v1';
const TLS_PORTS = ['443', '8443'];

/** A bare host gets TLS unless it is private, so that no key crosses the internet in the clear by default. */
function withScheme(text: string): string {
  if (text.includes('://')) return text;
  const plain = URL.canParse(`http://${text}`) ? new URL(`http://${text}`) : null;
  return `${plain && isPrivate(plain.hostname) && !TLS_PORTS.includes(plain.port) ? 'http' : 'https'}://${text}`;
}

/** Errors never repeat the text, which may be a key pasted into the wrong field. */
export function parseBaseUrl(text: string): URL {
  const typed = withScheme(text.trim());
  if (typed.length > MAX_URL_LENGTH || !URL.canParse(typed)) throw new InputError(`Give the API’s URL, ${EXAMPLE}.`);
  const url = new URL(typed);
  if (!/^https?:$/.test(url.protocol)) throw new InputError(`The URL must be http or https, ${EXAMPLE}.`);
  if (url.username || url.password || url.search) {
    throw new InputError('The URL must hold no user name, password or query. Give the key separately.');
  }
  // Engines print the address that they listen on, and people paste it.
  if (url.hostname === '0.0.0.0') url.hostname = '127.0.0.1';
  if (url.hostname === '[::]') url.hostname = '[::1]';
  const path = url.pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|completions|models)$/, '');
  url.pathname = /\/v\d+([a-z]+\d*)?(\/openai)?$/.test(path) ? path : `${path}/v1`;
  url.hash = '';
  return url;
}

export function parseEndpoint({ url, apiKey = '' }: EndpointInput): Endpoint {
  const key = apiKey.trim().replace(/^Bearer\s+/i, '');
  if (key.length > MAX_KEY_LENGTH || /[^ -~]/.test(key)) {
    throw new InputError('The API key is too long, or holds a character that a header cannot carry. Paste it again.');
  }
  return { baseUrl: parseBaseUrl(url), apiKey: key || null };
}
