import { fitsInQuery, settingsIn, tokenIn } from '@/lib/link/address';
import { IMAGE_SIZE, imageUrl } from '@/lib/link/embed/addresses';
import { frameSnippet } from '@/lib/link/embed/snippets';
import { themeNamed, widgetAt } from '@/lib/link/embed/widgets';
import { tokenFor } from '@/lib/link/link';
import { titleOf } from '@/lib/wording/summary';
import { refusal } from '@/server/http';
import { openingFor, planOfLink } from '@/server/open-link';
import { publicUrlFor } from '@/server/public-url';

const WIDTH = 640;

function limitIn(query: URLSearchParams, name: string): number {
  const limit = Math.floor(Number(query.get(name)));
  return limit > 0 ? limit : Number.POSITIVE_INFINITY;
}

/** https://oembed.com. The `url` is only read, never fetched. */
export function GET(request: Request) {
  const query = new URL(request.url).searchParams;
  if ((query.get('format') ?? 'json') !== 'json') return refusal(501, { field: 'format', message: 'must be json' });

  const origin = publicUrlFor(request.headers);
  const address = query.get('url') ?? '';
  const url = URL.canParse(address) ? new URL(address) : null;
  const widget = url?.origin === origin && widgetAt(url);
  if (!url || !widget) return refusal(404, { field: 'url', message: `must be a link or a widget at ${origin}` });

  const given = tokenIn(address);
  const opening = openingFor(given);
  if (opening.state !== 'open') {
    return refusal(404, {
      field: 'url',
      message: opening.state === 'refused' ? opening.message : 'is cut short: the part after # is missing',
    });
  }

  const plan = planOfLink(opening.link);
  const token = given ?? tokenFor(plan.scenario);
  const [maxWidth, maxHeight] = [limitIn(query, 'maxwidth'), limitIn(query, 'maxheight')];
  const [width, height] = [Math.min(WIDTH, maxWidth), Math.min(widget.height, maxHeight)];
  const hasThumbnail = fitsInQuery(token) && IMAGE_SIZE.width <= maxWidth && IMAGE_SIZE.height <= maxHeight;
  return Response.json({
    version: '1.0',
    type: 'rich',
    provider_name: 'Tokenbill',
    provider_url: origin,
    title: titleOf(plan),
    html: frameSnippet({ origin, widget, token, theme: themeNamed(settingsIn(address).get('theme')) }, width, height),
    width,
    height,
    ...(hasThumbnail && {
      thumbnail_url: imageUrl(origin, token, widget),
      thumbnail_width: IMAGE_SIZE.width,
      thumbnail_height: IMAGE_SIZE.height,
    }),
  });
}
