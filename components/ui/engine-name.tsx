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

export function EngineName({ engine }: { engine: Engine }) {
  return (
    <span className="inline-flex items-baseline gap-1.5">
      <Swatch colour={colourOf(engine)} />
      {engine.name}
    </span>
  );
}
