// The one reader of numbers as people write them, in a field, a flag or a file.

export type DecimalMark = '.' | ',';

/** A number whose decimal mark may still be open. */
export interface Figure {
  sign: string;
  digits: string;
  /** The power of ten, from an exponent or a word such as the M of 3M. */
  power: number;
  /** What followed, in lower case, such as `ms`. */
  unit: string;
}

const POWERS: Record<string, number> = {
  k: 3,
  thousand: 3,
  m: 6,
  million: 6,
  b: 9,
  bn: 9,
  billion: 9,
  t: 12,
  trillion: 12,
};
/** The t of "t/s" is a token. */
const SCALE = `(?!t ?/|t per)(${Object.keys(POWERS).join('|')})\\b`;
const FIGURE = new RegExp(`^([-+]?)([\\d.,]*\\d\\.?)(?:e([-+]?\\d{1,4}))? *(?:${SCALE})? ?([a-zμ%][a-zμ/. ]*)?$`);
const WRITTEN_WITH = {
  '.': /^(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?$/,
  ',': /^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?$/,
};

export function figureOf(text: string): Figure | null {
  const plain = text
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace('−', '-')
    .replace(/(?<=\d)[ '’_](?=\d{3}(?!\d))/g, '');
  const [, sign = '', digits, exponent = 0, scale = '', unit = ''] = FIGURE.exec(plain) ?? [];
  return digits === undefined ? null : { sign, digits, power: Number(exponent) + (POWERS[scale] ?? 0), unit };
}

/** The decimal marks under which a figure is a number. */
export const marksFor = ({ digits }: Figure): DecimalMark[] =>
  (['.', ','] as const).filter((mark) => WRITTEN_WITH[mark].test(digits));

/** `usualMark` settles a figure that reads both ways, such as 1,234. NaN if it reads neither way. */
export function numberOf(figure: Figure, usualMark: DecimalMark): number {
  const { sign, digits, power } = figure;
  const marks = marksFor(figure);
  if (marks.length === 0) return Number.NaN;
  const isComma = (marks.length === 1 ? marks[0] : usualMark) === ',';
  const bare = isComma ? digits.replaceAll('.', '').replace(',', '.') : digits.replaceAll(',', '');
  // Moving the exponent keeps 1.1k at exactly 1100, which multiplying would not.
  return Number(`${sign}${bare}e${power}`);
}
