import { InputError } from '../../base/input-error';
import { quoted } from '../text';

/** What checkpoints put before `layers`. */
const PREFIXES = ['model.', '', 'model.language_model.', 'language_model.model.', 'backbone.'];
const MAX_PATTERNS = 2000;
const MAX_PATTERN_LENGTH = 1000;
const MAX_WILDCARDS = 4;

/** Backtracking is bounded by refusing repeated groups and many repeats, which no real checkpoint needs. */
function compiled(source: string, pattern: string): RegExp {
  const isTame =
    !/\)[*+{]/.test(source) && source.split('|').every((part) => part.split(/[*+{]/).length <= MAX_WILDCARDS + 1);
  try {
    if (isTame && source.length <= MAX_PATTERN_LENGTH) return new RegExp(`^(?:${source})`);
  } catch {
    // Python has syntax that JavaScript lacks.
  }
  throw new InputError(`we cannot follow the quantisation pattern ${quoted(pattern)}`);
}

/** Null for a plain name. */
function regexOf(pattern: string): RegExp | null {
  if (pattern.startsWith('re:'))
    return compiled(
      pattern.slice(3).replace(/^\.\*|\.\*$/g, (end, at) => (at ? '' : end)),
      pattern,
    );
  if (!pattern.includes('*')) return null;
  const source = pattern.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*');
  return compiled(`${source}(\\.|$)`, pattern);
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
  const patterns: { regex: RegExp; index: number }[] = [];
  for (const [index, [pattern]] of rules.entries()) {
    const regex = regexOf(pattern);
    const name = pattern.replace(/^((model|language_model|backbone)\.)+|\.$/g, '');
    if (regex) patterns.push({ regex, index });
    else if (!byName.has(name)) byName.set(name, index);
    if (patterns.length > MAX_PATTERNS) throw new InputError(`the quantisation has over ${MAX_PATTERNS} patterns`);
  }
  return (paths) => {
    const fullPaths = paths.flatMap((path) => PREFIXES.map((prefix) => prefix + path));
    const matched = patterns.find(({ regex }) => fullPaths.some((path) => regex.test(path)));
    const named = paths.flatMap(runsIn).map((run) => byName.get(run) ?? Infinity);
    return rules[Math.min(matched?.index ?? Infinity, ...named)]?.[1];
  };
}
