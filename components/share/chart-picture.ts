import { toBlob } from 'html-to-image';
import type { Plan } from '@/lib/plan/plan';
import { captionOf } from '@/lib/wording/summary';
import { today } from './today';

/** A chart with its title and legend, and a caption in place of its controls, as a PNG. */
export async function pictureOf(
  chart: HTMLElement | null,
  plan: Plan | null,
  notes: readonly string[],
): Promise<Blob | null> {
  if (!chart) return null;
  const copy = chart.cloneNode(true) as HTMLElement;
  for (const control of copy.querySelectorAll(
    'figcaption button, details, [aria-pressed=false], .recharts-tooltip-wrapper',
  ))
    control.remove();
  const caption = document.createElement('p');
  caption.className = 'mt-2 border-t border-line pt-2 text-xs whitespace-pre-line wrap-anywhere text-muted';
  caption.textContent = [...notes, ...captionOf(plan, today())].join('\n');
  copy.append(caption);
  // Laid out off the screen, where a chart that has no frame of its own gains a margin.
  copy.style.cssText = `position:fixed;left:-200vw;box-sizing:content-box;padding:16px;border:0;border-radius:0;background:var(--surface);width:${chart.querySelector('figcaption')?.clientWidth ?? chart.clientWidth}px`;
  document.body.append(copy);
  try {
    // The library inlines styles everywhere but inside an SVG.
    for (const shape of copy.querySelectorAll<SVGElement>('svg *')) {
      const { fill, stroke, fontSize, fontWeight } = getComputedStyle(shape);
      Object.assign(shape.style, { fill, stroke, fontSize, fontWeight });
    }
    return await toBlob(copy, { pixelRatio: 2, skipFonts: true, style: { position: 'relative', inset: '0' } });
  } finally {
    copy.remove();
  }
}
