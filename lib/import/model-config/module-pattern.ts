import { RE2JS } from 're2js';
import { InputError } from '../../base/input-error';
import { quoted } from '../text';

/** What checkpoints put before `layers`. */
const PREFIXES = ['model.', '', 'model.language_model.', 'language_model.model.', 'backbone.'];
const MAX_PATTERNS = 2000;
const MAX_PATTERN_LENGTH = 1000;

type Matcher = (path: string) => boolean;

/** RE2 matches in linear time, whatever the pattern. As in Python's `re.match`, a match begins at the start. */
function matcherOf(source: string): Matcher {
  const regex = RE2JS.compile(`^(?:${source})`);
  return (path) => regex.test(path);
}

/** RE2 has no look-ahead, but configs write `(?!A)B` for "B, except A", which is two plain matches. */
function regexMatcherOf(source: string): Matcher {
  const [, except, rest] = source.match(/^\^?\(\?!((?:\\.|[^\\()]|\((?:\\.|[^\\()])*\))*)\)(.*)$/) ?? [];
  if (except === undefined || rest === undefined) return matcherOf(source);
  const [isExcepted, matches] = [matcherOf(except), regexMatcherOf(rest)];
  return (path) => matches(path) && !isExcepted(path);
}

/** Null for a plain name. */
function patternMatcherOf(pattern: string): Matcher | null {
  const isRegex = pattern.startsWith('re:');
  if (!isRegex && !pattern.includes('*')) return null;
  if (pattern.length > MAX_PATTERN_LENGTH)
    throw new InputError(`a quantisation pattern has over ${MAX_PATTERN_LENGTH} characters`);
  if (!isRegex) return matcherOf(`${pattern.split(/\*+/).map(RE2JS.quote).join('.*')}(\\.|$)`);
  try {
    return regexMatcherOf(pattern.slice('re:'.length));
  } catch {
    throw new InputError(`we cannot follow the quantisation pattern ${quoted(pattern)}`);
  }
}

/** Every run of whole segments: a plain name covers all that is below it, and need not start at the top. */
function runsIn(path: string): string[] {
  const segments = path.split('.');
  return segments.flatMap((_, from) =>
    segments.slice(from).map((__, extra) => segments.slice(from, from + extra + 1).join('.')),
  );
}

/**
 * Finds the value of the first rule that covers a module, given its possible paths from `layers` on. A rule's pattern is
 * a name, a glob, or a regular expression after `re:`.
 */
export function moduleLookup<Value>(rules: [pattern: string, value: Value][]): (paths: string[]) => Value | undefined {
  const byName = new Map<string, number>();
  const patterns: { matches: Matcher; index: number }[] = [];
  for (const [index, [pattern]] of rules.entries()) {
    const matches = patternMatcherOf(pattern);
    const name = pattern.replace(/^((model|language_model|backbone)\.)+|\.$/g, '');
    if (matches) patterns.push({ matches, index });
    else if (!byName.has(name)) byName.set(name, index);
    if (patterns.length > MAX_PATTERNS) throw new InputError(`the quantisation has over ${MAX_PATTERNS} patterns`);
  }
  return (paths) => {
    const fullPaths = paths.flatMap((path) => PREFIXES.map((prefix) => prefix + path));
    const matched = patterns.find(({ matches }) => fullPaths.some(matches));
    const named = paths.flatMap(runsIn).map((run) => byName.get(run) ?? Infinity);
    return rules[Math.min(matched?.index ?? Infinity, ...named)]?.[1];
  };
}
