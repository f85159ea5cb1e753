import { groupBy } from '../../base/collections';
import { toDigits } from '../../base/statistics';
import { SGLANG_TOOL, VLLM_TOOL } from './serving-json';
import type { ImportedRun } from './vet-run';

export interface FileRun extends ImportedRun {
  file: string;
  /** On the page: stays the same when the file is read again, under other columns. */
  id?: string;
}

/** Runs that look like one sweep of one server. */
export type Sweep = [FileRun, ...FileRun[]];

const MAX_SHAPE_RATIO = 1.1;

const isNear = (a: number | null, b: number | null): boolean =>
  a === null || b === null ? a === b : Math.max(a / b, b / a) <= MAX_SHAPE_RATIO;

/** `vllm-h200-c8.json` and `vllm-h200-c64.json` are one family; figures that name hardware or a version are kept. */
const familyOf = (file: string): string =>
  file
    .toLowerCase()
    .replace(/((?<![a-z])(?:[hab]\d00|mi\d{3}|(?:[tdpe]p|fp|bf|int)\d+|v\d+(?:\.\d+)+))|\d+(?:\.\d+)?|inf/g, '$1');

/** What was asked of the server. Given no cap and no rate, vLLM's and SGLang's clients send everything at once. */
export function loadOf(run: ImportedRun): string {
  const { tool, concurrency, requestRate, meanConcurrency, outputTokPerS, completed, failed } = run;
  if (concurrency !== null || requestRate !== null) return `${concurrency} at ${requestRate}`;
  const sent = (completed ?? 0) + (failed ?? 0);
  return tool === VLLM_TOOL || tool === SGLANG_TOOL
    ? `${sent} sent`
    : `${meanConcurrency?.toPrecision(2) ?? outputTokPerS} in flight`;
}

/** A sweep's own files say which server they are of, so their names do not matter. */
const familyKeyOf = ({ tool, file, server, repeat }: FileRun): string =>
  JSON.stringify([tool, repeat === null && familyOf(file), { ...server, date: null, sharedPrefixShare: null }]);

const hasShapeOf = ([first]: Sweep, run: FileRun): boolean =>
  isNear(first.inputTokens, run.inputTokens) &&
  isNear(first.outputTokens, run.outputTokens) &&
  Math.abs((first.server.sharedPrefixShare ?? 0) - (run.server.sharedPrefixShare ?? 0)) <= MAX_SHAPE_RATIO - 1;

function splitFamily(runs: FileRun[]): Sweep[] {
  const sweeps: Sweep[] = [];
  const loads = new Map<Sweep, Set<string>>();
  // A sweep saves each run by itself and again in its summaries.
  const distinct = groupBy(runs, (run) =>
    run.repeat === null ? run : `${run.repeat} ${loadOf(run)} ${toDigits(run.servedTokPerS, 10)}`,
  );
  for (const [run] of distinct.values()) {
    const alike = sweeps.filter((sweep) => hasShapeOf(sweep, run));
    const latest = alike.at(-1);
    // Within a file, sweeps follow one another. Separate files can come in any order.
    const open = latest?.at(-1)?.file === run.file && latest.length > 1 ? [latest] : alike;
    const load = `${loadOf(run)}, repeat ${run.repeat}`;
    const known = open.find((each) => !loads.get(each)?.has(load));
    const sweep: Sweep = known ?? [run];
    if (known) known.push(run);
    else sweeps.push(sweep);
    loads.set(sweep, (loads.get(sweep) ?? new Set<string>()).add(load));
  }
  return sweeps;
}

/**
 * Groups good runs by tool, set-up, family of file names and shape. A load that comes again starts another sweep,
 * unless it is a numbered repeat: files rarely name the engine, and two engines must never be averaged into one curve.
 */
export function groupRuns(runs: readonly FileRun[]): Sweep[] {
  const good = runs.filter((run) => run.excluded === null);
  return [...groupBy(good, familyKeyOf).values()].flatMap(splitFamily);
}

export const GROUPING_DOUBT =
  'These files repeat loads, and neither their names nor their contents say which belong together. If they come from two servers, add those of one at a time.';

/** Where only the order of the files told two sweeps apart, the grouping is a guess. */
export function guessedSweeps(sweeps: readonly Sweep[]): Set<Sweep> {
  const families = [...groupBy(sweeps, ([first]) => familyKeyOf(first)).values()];
  const isGuess = (sweep: Sweep, _: number, family: Sweep[]) =>
    sweep.some(({ file }) => file !== sweep[0].file) &&
    family.some((other) => other !== sweep && hasShapeOf(other, sweep[0]));
  return new Set(families.flatMap((family) => family.filter(isGuess)));
}
