import { IN_FRAGMENT, LinkError } from './address';

/**
 * `<version>.<length>.<body><checksum>`, in every version. The length tells a cut from damage and shows where stray
 * punctuation starts. The checksum comes last because chat apps leave a final `-` or `_` out of a link.
 */
export interface Token {
  version: number;
  /** Base64url. */
  body: string;
}

export const MAX_TOKEN_LENGTH = 500_000;
const CHECKSUM_LENGTH = 7;

/** FNV-1a. It guards against accidents, not against forgery. */
function checksumOf({ version, body }: Token): string {
  let hash = 0x811c9dc5;
  for (const character of `${version}.${body}`) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(36).padStart(CHECKSUM_LENGTH, '0');
}

export function formatToken(token: Token): string {
  return `${token.version}.${token.body.length + CHECKSUM_LENGTH}.${token.body}${checksumOf(token)}`;
}

const ASK_AGAIN = 'Ask the sender to copy it again.';

export const damagedLink = (): LinkError =>
  new LinkError('damaged', `This link is damaged: some of its characters were changed. ${ASK_AGAIN}`);

function cutLink(missing: string): LinkError {
  return new LinkError('cut', `This link was cut short: ${missing} missing. ${ASK_AGAIN}`);
}

export function parseToken(text: string, newestVersion: number): Token {
  if (text.length > MAX_TOKEN_LENGTH) {
    throw new LinkError('oversized', 'This link is too long: the limit is 500,000 characters.');
  }
  const header = /^([1-9]\d{0,3})\.([1-9]\d{0,5})\./.exec(text);
  if (!header) throw text === IN_FRAGMENT || /^(\d+(\.\d*)?)?$/.test(text) ? cutLink('its scenario is') : damagedLink();

  const length = Number(header[2]);
  const rest = text.slice(header[0].length, header[0].length + length);
  const token = { version: Number(header[1]), body: rest.slice(0, -CHECKSUM_LENGTH) };
  const isIntact = rest.length === length && rest.endsWith(checksumOf(token));
  if (token.version > newestVersion) {
    throw new LinkError(
      'too-new',
      `This link ${isIntact ? '' : 'is damaged, or '}comes from a newer release of Tokenbill: it is in format ` +
        `${token.version}, and this release reads up to ${newestVersion}. Update Tokenbill to open it.`,
    );
  }
  if (rest.length < length)
    throw cutLink(`${length - rest.length} of its characters ${length - rest.length === 1 ? 'is' : 'are'}`);
  if (!isIntact) throw damagedLink();
  return token;
}
