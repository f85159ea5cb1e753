import Script from 'next/script';
import { useEffect, useState } from 'react';
import { type Embed, widgetUrl } from '@/lib/link/embed/addresses';
import { altTextOf } from '@/lib/link/embed/picture';
import { frameSnippet, imageSnippet, pictureUrl, scriptSnippet } from '@/lib/link/embed/snippets';
import { type Theme, WIDGETS, type Widget, widgetById } from '@/lib/link/embed/widgets';
import { usePlan } from '../store';
import { CopyBox } from '../ui/copy-box';
import { Notice } from '../ui/notice';
import type { Choice } from '../ui/select-field';
import { Toggles } from '../ui/toggles';

const THEMES: Choice<Theme>[] = [
  { id: 'auto', name: "Reader's theme" },
  { id: 'light', name: 'Light' },
  { id: 'dark', name: 'Dark' },
];

const FORMS = [
  {
    id: 'script',
    name: 'Script',
    snippet: scriptSnippet,
    hint: 'It makes a frame, and keeps it as tall as the widget.',
  },
  {
    id: 'frame',
    name: 'Iframe',
    snippet: (embed: Embed) => frameSnippet(embed),
    hint: 'For sites that strip scripts. Its height is fixed, and fits this scenario at the width below.',
  },
  { id: 'image', name: 'Image', snippet: imageSnippet, hint: 'For sites that strip frames. It links to the scenario.' },
] as const;

type FormId = (typeof FORMS)[number]['id'];

/** For other fonts, and for a line or two that a reader's change may add. */
const SPARE_HEIGHT_PX = 48;

/** The widget with the height that its preview reports, since notices and warnings differ by scenario. */
function useFitted(widget: Widget): Widget {
  const [heights, setHeights] = useState<Record<string, number>>({});
  useEffect(() => {
    function note({ origin, data }: MessageEvent) {
      if (origin !== window.location.origin || data?.type !== 'tokenbill:height') return;
      setHeights((known) => ({ ...known, [widget.id]: Math.ceil(data.height) + SPARE_HEIGHT_PX }));
    }
    window.addEventListener('message', note);
    return () => window.removeEventListener('message', note);
  }, [widget.id]);
  return { ...widget, height: heights[widget.id] ?? widget.height };
}

function Preview({ embed, isImage, alt }: { embed: Embed; isImage: boolean; alt: string }) {
  // From this server, which is not yet at the public address while a post is being drafted.
  const local = { ...embed, origin: '' };
  const className = 'mx-auto block w-full max-w-160 rounded-lg border border-line';
  // biome-ignore lint/performance/noImgElement: this shows the very picture that the snippet names
  if (isImage) return <img src={pictureUrl(local) ?? undefined} alt={alt} className={className} />;
  // A new frame each time, because a frame that navigates adds to the page's history.
  const src = widgetUrl(local);
  return <iframe key={src} src={src} title="Preview" height={embed.widget.height} className={className} />;
}

interface Props {
  origin: string;
  token: string;
  firstWidget: Widget['id'];
}

export function EmbedOptions({ origin, token, firstWidget }: Props) {
  const [widget, setWidget] = useState(widgetById(firstWidget));
  const [theme, setTheme] = useState<Theme>('auto');
  const [formId, setFormId] = useState<FormId>('script');
  const form = FORMS.find(({ id }) => id === formId) ?? FORMS[0];
  const embed = { origin, token, widget: useFitted(widget), theme };
  const alt = altTextOf(usePlan(), widget);
  const snippet = form.snippet(embed, alt);
  return (
    <div className="space-y-2 border-t border-line pt-4 [&_code]:max-h-28 [&_code]:overflow-hidden">
      <h3 className="font-semibold">Put it in a post</h3>
      <div className="flex flex-wrap gap-2">
        <Toggles label="Widget" value={widget.id} choices={WIDGETS} onChange={(id) => setWidget(widgetById(id))} />
        <Toggles<Theme> label="Theme" value={theme} choices={THEMES} onChange={setTheme} />
        <Toggles<FormId> label="Snippet" value={formId} choices={FORMS} onChange={setFormId} />
      </div>
      {snippet ? (
        <>
          <CopyBox label="the snippet" text={snippet} />
          <p className="text-xs text-muted">{form.hint}</p>
          <Preview embed={embed} isImage={formId === 'image'} alt={alt} />
        </>
      ) : (
        <Notice>This link is too long for a picture. Remove some of your own curves, or use a frame.</Notice>
      )}
      <Script src="/embed.js" />
    </div>
  );
}
