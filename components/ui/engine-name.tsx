import type { Engine } from '@/lib/catalog/schema';

/** One colour an engine everywhere, from a palette that colour-blind readers can tell apart. */
export const colourOf = ({ colour }: Engine): string => `light-dark(${colour.light}, ${colour.dark})`;

export function Swatch({ colour }: { colour: string }) {
  return (
    <span
      aria-hidden
      className="inline-block size-2.5 shrink-0 rounded-full [print-color-adjust:exact]"
      style={{ background: colour }}
    />
  );
}

/** Inline, so that the swatch stays by the first word when a right-aligned name wraps. */
export function EngineName({ engine }: { engine: Engine }) {
  return (
    <span className="relative pl-4 *:absolute *:top-[calc(0.6em-0.3125rem)] *:left-0">
      <Swatch colour={colourOf(engine)} />
      {engine.name}
    </span>
  );
}
