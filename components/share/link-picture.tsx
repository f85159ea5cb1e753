import type { CSSProperties } from 'react';
import { IMAGE_SIZE } from '@/lib/link/embed/addresses';
import { drawable, type PictureText } from '@/lib/link/embed/picture';

// Drawn on the server by `next/og`, which knows flex boxes and inline styles, and no style sheet.

const PALETTES = {
  light: { surface: '#ffffff', ink: '#17191c', muted: '#5a6068', warn: '#7d4a00' },
  dark: { surface: '#191c20', ink: '#e9ebee', muted: '#a3aab4', warn: '#f2c373' },
};

/** 10 px when the picture is shown 320 px wide. No text is smaller. */
const SMALL_PX = 38;
const STRIPE_PX = 14;
const MARGIN_PX = 36;
const LINE_PX = IMAGE_SIZE.width - STRIPE_PX - 2 * MARGIN_PX;
const GAP_PX = 56;

/** The largest font at which some text fits a width. Characters average a little over half the font's size. */
const fontFor = (text: string, widthPx: number, largestPx: number): number =>
  Math.max(SMALL_PX, Math.min(largestPx, Math.floor(widthPx / (text.length * 0.56))));

const COLUMN = { display: 'flex', flexDirection: 'column' } as const;

const Text = ({ children, ...style }: CSSProperties & { children: string }) => (
  <div style={style}>{drawable(children)}</div>
);

interface Props {
  text: PictureText;
  theme: keyof typeof PALETTES;
  /** The chosen engine's colour. */
  accent?: string;
}

export function LinkPicture({ text, theme, accent }: Props) {
  const { surface, ink, muted, warn } = PALETTES[theme];
  const { figures = [], bars = [], lines = [] } = text;
  const figurePx = Math.min(...figures.map(({ value }) => fontFor(value, (LINE_PX - GAP_PX) / 2.2, 104)));
  const longestValue = Math.max(...bars.map(({ value }) => value.length));
  return (
    <div
      style={{
        ...COLUMN,
        justifyContent: 'space-between',
        width: '100%',
        height: '100%',
        padding: `24px ${MARGIN_PX}px`,
        borderLeft: `${STRIPE_PX}px solid ${accent ?? ink}`,
        background: surface,
        color: ink,
        fontSize: SMALL_PX,
        lineHeight: 1.15,
      }}
    >
      <div style={COLUMN}>
        <Text fontSize={fontFor(text.headline, LINE_PX, 64)} letterSpacing={-1}>
          {text.headline}
        </Text>
        {text.subject.map((line) => (
          <Text key={line} color={muted}>
            {line}
          </Text>
        ))}
      </div>
      <div style={{ ...COLUMN, gap: 8 }}>
        {figures.length > 0 && (
          <div style={{ display: 'flex', gap: GAP_PX, marginBottom: 8 }}>
            {figures.map(({ value, label, note }) => (
              <div key={label} style={{ ...COLUMN, flex: 1 }}>
                <Text fontSize={figurePx} letterSpacing={-2} lineHeight={1}>
                  {value}
                </Text>
                <Text color={muted}>{label}</Text>
                {note && <Text>{note}</Text>}
              </div>
            ))}
          </div>
        )}
        {bars.map(({ engine, value, share }) => (
          <div key={engine.id} style={{ display: 'flex', alignItems: 'center', gap: 20, fontSize: 42 }}>
            <Text width={490}>{engine.name}</Text>
            <div style={{ display: 'flex', flex: 1 }}>
              <div style={{ width: `${share * 100}%`, height: 32, background: engine.colour[theme] }} />
            </div>
            <Text width={longestValue * 27} justifyContent="flex-end">
              {value}
            </Text>
          </div>
        ))}
        {lines.map((line) => (
          <Text key={line}>{line}</Text>
        ))}
      </div>
      <div style={COLUMN}>
        <Text color={text.isWarning ? warn : ink}>{text.status}</Text>
        <Text color={muted}>{text.source}</Text>
      </div>
    </div>
  );
}
