import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import { LinkError } from './address';
import { DICTIONARY } from './version-1';
import { DICTIONARY_ADDITIONS as ADDED_IN_2 } from './version-2';
import { DICTIONARY_ADDITIONS as ADDED_IN_3 } from './version-3';

export const MAX_INFLATED_BYTES = 1_000_000;
/** Deflate expands about 1,000 times at most, so one step cannot go far past the limit. */
const STEP_BYTES = 1024;

/** Deflate points back from the end, so text that is put in front leaves older links readable. */
const dictionary = strToU8(ADDED_IN_3 + ADDED_IN_2 + DICTIONARY);
const LATIN_1 = true;

/** Text as deflated base64url. */
export function compress(text: string): string {
  const bytes = deflateSync(strToU8(text), { level: 9, mem: 2, dictionary });
  return btoa(strFromU8(bytes, LATIN_1)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function expand(base64url: string): string {
  const bytes = strToU8(atob(base64url.replaceAll('-', '+').replaceAll('_', '/')), LATIN_1);
  const decoder = new TextDecoder();
  let text = '';
  let inflatedBytes = 0;
  const inflate = new Inflate({ dictionary }, (chunk, isLast) => {
    inflatedBytes += chunk.length;
    if (inflatedBytes > MAX_INFLATED_BYTES) {
      throw new LinkError('oversized', 'This link is too large: it unpacks to more than the limit of 1 MB.');
    }
    text += decoder.decode(chunk, { stream: !isLast });
  });
  for (let start = 0; start < bytes.length; start += STEP_BYTES) {
    inflate.push(bytes.subarray(start, start + STEP_BYTES), start + STEP_BYTES >= bytes.length);
  }
  return text;
}
