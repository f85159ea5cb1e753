import { ImageResponse } from 'next/og';
import { LinkPicture } from '@/components/share/link-picture';
import { IMAGE_SIZE } from '@/lib/link/embed/addresses';
import { PICTURE_OF_TOKENBILL, pictureTextOf } from '@/lib/link/embed/picture';
import { widgetById } from '@/lib/link/embed/widgets';
import { refusal } from '@/server/http';
import { openingFor, planOfLink } from '@/server/open-link';

export function GET(request: Request) {
  const query = new URL(request.url).searchParams;
  const opening = query.has('s') ? openingFor(query.get('s')) : null;
  if (opening?.state === 'refused') return refusal(400, { field: 's', message: opening.message });

  const plan = opening?.state === 'open' ? planOfLink(opening.link) : null;
  const text = plan ? pictureTextOf(plan, widgetById(query.get('widget'))) : PICTURE_OF_TOKENBILL;
  const theme = query.get('theme') === 'dark' ? 'dark' : 'light';
  const accent = plan?.verdict.option?.setup.engine.colour[theme];
  // Not for ever: new benchmark data can change the figures.
  const headers = { 'cache-control': 'public, max-age=86400' };
  return new ImageResponse(<LinkPicture text={text} theme={theme} accent={accent} />, { ...IMAGE_SIZE, headers });
}
