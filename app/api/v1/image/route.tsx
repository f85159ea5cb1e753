import { setTimeout as sleep } from 'node:timers/promises';
import { ImageResponse } from 'next/og';
import { LinkPicture } from '@/components/share/link-picture';
import { recentCache } from '@/lib/base/cache';
import { dayAt } from '@/lib/base/day';
import { settingsIn, tokenIn } from '@/lib/link/address';
import { IMAGE_SIZE } from '@/lib/link/embed/addresses';
import { PICTURE_OF_TOKENBILL, pictureTextOf } from '@/lib/link/embed/picture';
import { type Widget, widgetById } from '@/lib/link/embed/widgets';
import { refusal } from '@/server/http';
import { openingFor, planOfLink } from '@/server/open-link';
import { createWorkQueue, QueueFullError } from '@/server/work-queue';

type Drawing = { png: ArrayBuffer } | { fault: string };

const RETRY_AFTER_SECONDS = 3;
/** Clients that ask again at once would otherwise keep the server busy with refusals. */
const REFUSAL_DELAY_MS = 1000;

const enqueue = createWorkQueue(12);
/** About 15 MB. It holds promises, so everyone who asks for a picture shares one drawing of it. */
const remembered = recentCache<Promise<Drawing>>(200);

async function draw(token: string | null, widget: Widget, theme: 'light' | 'dark'): Promise<Drawing> {
  const opening = token === null ? null : openingFor(token);
  if (opening?.state === 'refused') return { fault: opening.message };
  const plan = opening?.state === 'open' ? planOfLink(opening.link) : null;
  const text = plan ? pictureTextOf(plan, widget) : PICTURE_OF_TOKENBILL;
  const accent = plan?.verdict.option?.server.engine.colour[theme];
  return {
    png: await new ImageResponse(<LinkPicture text={text} theme={theme} accent={accent} />, IMAGE_SIZE).arrayBuffer(),
  };
}

export async function GET({ url }: Request) {
  const { search } = new URL(url);
  const token = tokenIn(search);
  const widget = widgetById(settingsIn(search).get('widget'));
  const theme = settingsIn(search).get('theme') === 'dark' ? 'dark' : 'light';
  try {
    // A picture may show an API's price, which can change with the day.
    const drawing = await remembered(widget, [token, theme, dayAt(Date.now())], () =>
      enqueue(() => draw(token, widget, theme)),
    );
    if ('fault' in drawing) return refusal(400, { field: 's', message: drawing.fault });
    // Not for ever: new benchmark data can change the figures.
    return new Response(drawing.png, {
      headers: { 'content-type': 'image/png', 'cache-control': 'public, max-age=86400' },
    });
  } catch (error) {
    if (!(error instanceof QueueFullError)) throw error;
    await sleep(REFUSAL_DELAY_MS);
    const busy = refusal(503, { field: 'image', message: 'the server is busy drawing others; try again shortly' });
    busy.headers.set('retry-after', String(RETRY_AFTER_SECONDS));
    return busy;
  }
}
