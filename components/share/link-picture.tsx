import type { PictureText } from '@/lib/link/embed/picture';

// Drawn on the server by `next/og`, which knows flex boxes and inline styles, and no style sheet.

const PALETTES = {
  light: { surface: '#ffffff', ink: '#17191c', muted: '#5a6068', warn: '#7d4a00' },
  dark: { surface: '#191c20', ink: '#e9ebee', muted: '#a3aab4', warn: '#f2c373' },
};

interface Props {
  text: PictureText;
  theme: keyof typeof PALETTES;
  /** The chosen engine's colour. */
  accent?: string;
}

const lines = (lineClamp: number, fontSize: number) => ({ display: 'block', lineClamp, fontSize, lineHeight: 1.3 });

export function LinkPicture({ text, theme, accent }: Props) {
  const { surface, ink, muted, warn } = PALETTES[theme];
  const figureLength = text.figures.map(({ value }) => value).join('').length;
  return (
    <div
      style={{
        display: 'flex',
        flexDirection: 'column',
        justifyContent: 'space-between',
        width: '100%',
        height: '100%',
        padding: '40px 56px',
        borderLeft: `16px solid ${accent ?? ink}`,
        background: surface,
        color: ink,
      }}
    >
      <div style={{ display: 'flex', flexDirection: 'column', gap: 6 }}>
        <div style={{ ...lines(2, 26), color: muted, wordBreak: 'break-word' }}>{text.subject}</div>
        <div style={{ ...lines(2, text.headline.length > 36 ? 44 : 56), letterSpacing: -1 }}>{text.headline}</div>
      </div>
      <div style={{ display: 'flex', gap: 56 }}>
        {text.figures.map(({ value, label }) => (
          <div key={label} style={{ display: 'flex', flexDirection: 'column' }}>
            <div style={{ fontSize: Math.min(60, Math.floor(1500 / figureLength)), letterSpacing: -1 }}>{value}</div>
            <div style={{ fontSize: 23, color: muted }}>{label}</div>
          </div>
        ))}
      </div>
      <div style={{ display: 'flex', flexDirection: 'column', gap: 10 }}>
        <div style={lines(4, 25)}>{text.body}</div>
        <div style={{ ...lines(2, 21), color: warn }}>{text.caution}</div>
      </div>
      <div style={{ display: 'flex', alignItems: 'flex-end', gap: 32 }}>
        <div style={{ ...lines(2, 18), flex: 1, color: muted }}>{text.source}</div>
        <div style={{ fontSize: 30 }}>Tokenbill</div>
      </div>
    </div>
  );
}
