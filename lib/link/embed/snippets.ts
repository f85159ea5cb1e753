import { fitsInQuery, queryFor } from '../address';
import { type Embed, imageUrl, widgetUrl } from './addresses';

const FRAME_STYLE = 'box-sizing:border-box;max-width:100%;border:1px solid #8885;border-radius:8px';

const escaped = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

function tag(name: string, attributes: Record<string, string | number>): string {
  const pairs = Object.entries(attributes).map(([key, value]) => `${key}="${escaped(String(value))}"`);
  return `<${name} ${pairs.join(' ')}>`;
}

export function frameSnippet(embed: Embed, width: number | '100%' = '100%', height: number = embed.widget.height) {
  const { title } = embed.widget;
  return `${tag('iframe', { src: widgetUrl(embed), title, width, height, loading: 'lazy', style: FRAME_STYLE })}</iframe>`;
}

export function scriptSnippet(embed: Embed): string {
  const { title, height } = embed.widget;
  const attributes = { 'data-src': widgetUrl(embed), 'data-title': title, 'data-height': height };
  return `${tag('script async', { src: `${embed.origin}/embed.js`, ...attributes })}</script>`;
}

/** Null for a link that is too long for the server, which draws the picture, to see. */
export function pictureUrl({ origin, token, widget, theme }: Embed): string | null {
  return fitsInQuery(token) ? imageUrl(origin, token, widget, theme) : null;
}

export function imageSnippet(embed: Embed, alt: string): string | null {
  const src = pictureUrl(embed);
  const href = `${embed.origin}/${queryFor(embed.token)}`;
  return src && `${tag('a', { href })}${tag('img', { src, alt, width: 600, style: 'max-width:100%' })}</a>`;
}
