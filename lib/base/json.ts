import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from './input-error';

export const MAX_JSON_DEPTH = 64;

export interface JsonOptions {
  /** Reads the bare `NaN` and `Infinity` that Python writes as null. */
  allowNonFinite?: boolean;
  /** Otherwise the last of two equal keys wins, as in `JSON.parse`. */
  refuseRepeatedKeys?: boolean;
  /** The line of its file on which the text starts. */
  firstLine?: number;
}

/** The message reads as "a comma is missing on line 3". */
export class JsonError extends InputError {
  constructor(
    readonly problem: string,
    readonly line: number,
    /** The path to the key, where the fault is that it is given twice. */
    readonly repeatedKey: (string | number)[] | null = null,
  ) {
    super(`${problem} on line ${line}`);
  }
}

const PROBLEMS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: 'a key in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'more text follows the end',
  UnexpectedEndOfComment: 'a comment is not closed',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidCharacter: 'a string holds a tab or another control character',
  InvalidEscapeCharacter: 'a backslash must be doubled',
};

function problemWith(token: string, code: ReturnType<typeof printParseErrorCode>): string {
  if (/^[“”‘’']/.test(token)) return 'use straight quotes ("), not curly or single ones,';
  return PROBLEMS[code] ?? `${JSON.stringify(token.slice(0, 30))} is not valid`;
}

/** A string, so that it is passed over, or else what comes along when JSON is copied from a page or saved by Python. */
const STRING_OR_STRAY = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|^ {0,3}```\w*|```$|[\u00a0\ufeff]|(-?Infinity|NaN)/gm;

function withoutStrays(text: string, allowNonFinite: boolean): string {
  return text.replace(STRING_OR_STRAY, (match, nonFinite) => {
    if (nonFinite) return allowNonFinite ? 'null' : match;
    return match.startsWith('"') ? match : ' ';
  });
}

/** The library's own `parse` reads on past a fault, has no depth limit, and lets a `__proto__` key set the prototype. */
function parseStepwise(text: string, { refuseRepeatedKeys, firstLine = 1 }: JsonOptions): unknown {
  const root = { members: new Map<string | number, unknown>(), key: 0 as string | number };
  const open = [root];
  const innermost = () => open.at(-1) ?? root;
  const add = (value: unknown) => {
    const parent = innermost();
    parent.members.set(parent.key, value);
    if (typeof parent.key === 'number') parent.key++;
  };
  const begin = (_offset: number, _length: number, line: number) => {
    if (open.length > MAX_JSON_DEPTH) {
      throw new JsonError(`the nesting is deeper than the limit of ${MAX_JSON_DEPTH} levels`, firstLine + line);
    }
    open.push({ members: new Map(), key: 0 });
  };
  const end = () => (open.pop() ?? root).members;
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: () => add(Object.fromEntries(end())),
      onArrayEnd: () => add([...end().values()]),
      onLiteralValue: add,
      onObjectProperty(key, _offset, _length, line, _column, path) {
        if (refuseRepeatedKeys && innermost().members.has(key)) {
          throw new JsonError(`${JSON.stringify(key.slice(0, 60))} is given again`, firstLine + line, [...path(), key]);
        }
        innermost().key = key;
      },
      onError(code, offset, length, line) {
        throw new JsonError(
          problemWith(text.slice(offset, offset + length), printParseErrorCode(code)),
          firstLine + line,
        );
      },
    },
    { allowTrailingComma: true },
  );
  return root.members.get(0);
}

/** JSON as people write and copy it: with comments, trailing commas or a Markdown fence. Throws a `JsonError`. */
export function parseJson(text: string, options: JsonOptions = {}): unknown {
  if (!options.refuseRepeatedKeys) {
    try {
      return JSON.parse(text);
    } catch {
      // The built-in parser is many times faster, but it is strict and names no line.
    }
  }
  return parseStepwise(withoutStrays(text, options.allowNonFinite ?? false), options);
}
