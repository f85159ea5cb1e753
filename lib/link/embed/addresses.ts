import { queryFor } from '../address';
import { type Theme, WIDGETS, type Widget } from './widgets';

export const IMAGE_SIZE = { width: 1200, height: 630 };

/** A widget as its author set it up. An empty `origin` gives addresses on the current one. */
export interface Embed {
  origin: string;
  widget: Widget;
  token: string;
  theme: Theme;
}

export const widgetUrl = ({ origin, widget, token, theme }: Embed): string =>
  `${origin}/embed/${widget.id}${queryFor(token, theme === 'auto' ? {} : { theme })}`;

/** Without a token, the picture says what Tokenbill is. */
export function imageUrl(origin: string, token: string | null, widget: Widget, theme: Theme = 'auto'): string {
  const extras = { ...(widget.id !== WIDGETS[0].id && { widget: widget.id }), ...(theme === 'dark' && { theme }) };
  return `${origin}/api/v1/image${token === null ? '' : queryFor(token, extras)}`;
}

export const oEmbedUrl = (origin: string, url: string): string =>
  `${origin}/api/v1/oembed?${new URLSearchParams({ url, format: 'json' })}`;
