import type { Endpoint } from './endpoint';

/** Takes secrets out of a server's words. */
export type Redact = (text: string) => string;

export const KEY_MARK = '[key]';

/** Servers echo a key cut short, or with its middle masked. A shorter run than this turns up in any text by chance. */
const TELLING_RUN = 8;

/** Replaces the key, and any long run of it, as typed or as JSON or a URL would spell it. */
export function keyRedactor(apiKey: string | null): Redact {
  if (!apiKey) return (text) => text;
  const length = Math.min(TELLING_RUN, apiKey.length);
  const runsOf = (key: string) =>
    Array.from({ length: key.length - length + 1 }, (_, at) => key.slice(at, at + length));
  const runs = new Set([apiKey, JSON.stringify(apiKey).slice(1, -1), encodeURIComponent(apiKey)].flatMap(runsOf));
  return (text) => {
    let redacted = '';
    let hiddenUntil = 0;
    for (let at = 0; at < text.length; at++) {
      if (!runs.has(text.slice(at, at + length))) continue;
      if (at >= hiddenUntil) redacted += text.slice(hiddenUntil, at) + KEY_MARK;
      hiddenUntil = at + length;
    }
    return redacted + text.slice(hiddenUntil);
  };
}

export const hostRedactor =
  ({ host, hostname }: Endpoint['baseUrl']): Redact =>
  (text) =>
    text.replaceAll(host, '[host]').replaceAll(hostname, '[host]');
