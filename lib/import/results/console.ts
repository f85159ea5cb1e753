import { decimalMarkOf, isFigure, parseQuantity, toMs } from '../numbers';
import { refuseTooManyRuns } from './reader';

export interface Block {
  line: number;
  text: string;
  /** What was printed between the block before and this one. */
  preamble: string;
}

interface Layout {
  /** The lines that can open a block, in the order that they are printed. A paste may lack the first of them. */
  openers: RegExp[];
  closer?: RegExp;
}

/** Cuts console text into one block a run. */
export function blocksOf(text: string, { openers, closer }: Layout): Block[] {
  if (!openers.some((opener) => opener.test(text))) return [];
  const blocks: Block[] = [];
  let open: Block | null = null;
  let lastOpener = -1;
  let preamble = '';
  for (const [index, raw] of text.split('\n').entries()) {
    const line = `${raw.normalize('NFKC').replace(/\*\*/g, '').replace(/\s+/g, ' ').trim()}\n`;
    const opener = openers.findIndex((pattern) => pattern.test(line));
    if (opener >= 0 && (!open || opener <= lastOpener)) {
      open = { line: index + 1, text: '', preamble };
      refuseTooManyRuns(blocks.push(open));
      preamble = '';
    }
    if (opener >= 0) lastOpener = opener;
    else if (closer?.test(line)) open = null;
    if (open) open.text += line;
    else preamble += line;
  }
  return blocks;
}

/** Words that make a label another figure: "Peak output token throughput" is not the throughput. */
const QUALIFIED = '(?<!(?:peak|max|maximum|min|mean|user|gpu|e2e|total|input|request|reqeuest|state) )(?<![a-z])';

/** Reads `Label (unit): value` lines, behind any log prefix. Labels are regular expressions. */
export function labelledValues(text: string) {
  const mark = decimalMarkOf([text.match(/(?<=: )[\d.,]+$/gm) ?? []]) ?? '.';
  const find = (label: string) => {
    const pattern = `${QUALIFIED}(?:${label}) ?(?:\\((?<unit>[^)\\n]{1,30})\\))? ?: ?(?<value>\\d{1,3}(?: \\d{3})+\\b\\S*|\\S+)`;
    return new RegExp(pattern, 'i').exec(text)?.groups;
  };
  const number = (label: string): number | null => {
    const figure = /^[-+]?[\d.,' ]*\d(e[-+]?\d+)?(?![\dx])/i.exec(find(label)?.value?.slice(0, 64) ?? '')?.[0];
    return figure && isFigure(figure) ? (parseQuantity(figure, mark)?.value ?? null) : null;
  };
  return {
    number,
    word: (label: string): string | null => find(label)?.value?.slice(0, 200) ?? null,
    ms: (label: string): number | null => toMs(number(label), find(label)?.unit ?? 'ms'),
  };
}
