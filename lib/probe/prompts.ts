/** Common and all four letters long, so that any draw of them costs about the same number of tokens. */
const WORDS = `able area army away baby back ball bank base bear bill bird blue boat body book call card care case city
  cold cook cost dark date deal deep door down draw drop east easy edge face fact fall farm fast fill film find fire fish
  five food foot form four free full game gift girl goal gold good grow hair half hand hard head hear heat help high hill
  hold home hope hour idea iron join keep kind king lake land last late lead life line list live long look love main make
  mark milk mind moon move name near news note open page park part path plan play rain read rest road rock room rule safe
  salt ship show side sign snow song star step talk team time town tree wall warm week west wind wood word work year`.split(
  /\s+/,
);

/** For servers that cannot be told to ignore the end of a reply. */
const ASK_FOR_LENGTH = 'Now write a very long story with all of those words and do not stop'.split(' ');

/** Tokenizers split digits in a fixed way, so every serial number is as many tokens as the next. */
const SERIAL_DIGITS = 12;

export const randomWords = (count: number): string[] =>
  Array.from({ length: count }, () => WORDS[Math.floor(Math.random() * WORDS.length)] ?? '');

/** Never seeded: a prompt that an earlier run sent would be served from the prefix cache. */
export const randomSerial = (): string =>
  Array.from({ length: SERIAL_DIGITS }, () => Math.floor(Math.random() * 10)).join('');

/** What sets a prompt apart. The turns of one session draw on the same, so each repeats the one before. */
export interface OwnText {
  serial: string;
  words(count: number): string[];
}

/** A prompt of so many words, plus a serial number that makes it unique from the end of the shared prefix. */
export function makePrompt(
  words: number,
  sharedPrefix: readonly string[] = [],
  own: OwnText = { serial: randomSerial(), words: randomWords },
): string {
  const prefix = sharedPrefix.slice(0, words);
  const ownWords = words - prefix.length;
  const ask = ownWords >= 2 * ASK_FOR_LENGTH.length ? ASK_FOR_LENGTH : [];
  return [...prefix, own.serial, ...own.words(ownWords - ask.length), ...ask].join(' ');
}

/** A prompt's length in words, and in tokens by the server's count. */
export interface PromptSample {
  words: number;
  tokens: number | null;
}

/** One token a word, unless the server's counts give a believable slope. */
export function tokensPerWordOf(short: PromptSample, long: PromptSample): number {
  if (short.tokens === null || long.tokens === null) return 1;
  const slope = (long.tokens - short.tokens) / (long.words - short.words);
  return slope >= 0.5 && slope <= 10 ? slope : 1;
}

/** The words that should make a prompt of so many tokens, chat template included. */
export const wordsFor = (tokens: number, nearest: PromptSample, tokensPerWord: number): number =>
  Math.max(0, Math.round(nearest.words + (tokens - (nearest.tokens ?? nearest.words)) / tokensPerWord));
