import { join } from 'node:path';
import { groupBy } from '@/lib/base/collections';
import { formatCount, formatNumber } from '@/lib/base/format';
import { InputError } from '@/lib/base/input-error';
import { SOURCES } from '@/lib/catalog/catalog';
import { storedCurveSchema } from '@/lib/catalog/schema';
import { readJson, replaceFiles } from '../prices/files';
import { mergedAgentRuns } from './agent-runs';
import { readFeed } from './feed';
import { type AgentRun, agentRunSchema } from './measurements';
import { type Change, isSameFigure, merged, type Run, runsOf, type StoredCurve } from './runs';

/** The source that the API feeds. */
const SOURCE = 'inferencex-2026-05';

export interface RefreshOptions {
  /** URLs or files. */
  feeds: string[];
  /** The folder of the sources' curves. */
  folder: string;
  agentRunsFile: string;
  today: string;
  dryRun?: boolean;
}

/** Names the file or address in whatever goes wrong while it is used. */
async function using<Result>(location: string, read: (json: unknown) => Result): Promise<Result> {
  try {
    return read(await readJson(location));
  } catch (error) {
    throw new InputError(`Cannot use ${location}: ${(error as Error).message}.`);
  }
}

/** One point a line, so that a diff shows what moved. */
function formatted(records: readonly { points: object[] }[]): string {
  const inline = (value: object) => JSON.stringify(value, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '');
  const blocks = records.map(({ points, ...conditions }) => {
    const lines = points.map((point) => `    ${inline(point)}`);
    return `  ${inline(conditions).slice(0, -1)}, "points": [\n${lines.join(',\n')}\n  ]}`;
  });
  return `[\n${blocks.join(',\n')}\n]\n`;
}

const formatCurves = (curves: readonly StoredCurve[]): string => formatted(storedCurveSchema.array().parse(curves));

/** Several sources are copies of InferenceX, and some kept only latency. */
function copyFinder(others: readonly StoredCurve[]): (run: Run) => boolean {
  const keyOf = ({ conditions: { model, gpu, engine, inputTokens, outputTokens }, point }: Run) =>
    [model, gpu, engine, inputTokens, outputTokens, point.concurrency].join();
  const byKey = groupBy(others.flatMap(runsOf), keyOf);
  return (run) =>
    (byKey.get(keyOf(run)) ?? []).some(({ point }) =>
      (['ttftMs', 'tpotMs'] as const).every((name) =>
        (['mean', 'p50'] as const).some((statistic) =>
          isSameFigure(point[name]?.[statistic], run.point[name]?.[statistic]),
        ),
      ),
    );
}

function describeChange({ run: { conditions, point, date }, before }: Change): string {
  const { model, precision, engine, gpus, gpu, layout, speculative, nominalShape } = conditions;
  const server = [
    model,
    precision,
    engine,
    `${gpus} × ${gpu}`,
    layout,
    speculative !== 'none' && speculative,
    nominalShape,
  ];
  const was = before ? `${formatNumber(before.point.outputTokPerS)} (${before.date}) → ` : '';
  return `${before ? '~' : '+'} ${server.filter(Boolean).join(' ')} at ${point.concurrency}: ${was}${formatNumber(point.outputTokPerS)} tok/s (${date})`;
}

const describeAgentRun = ({ model, precision, engine, gpus, gpu, date, points: [point] }: AgentRun): string =>
  `+ ${model} ${precision} ${engine} ${gpus} × ${gpu} at ${point?.sessions} agent sessions: ${formatNumber(point?.outputTokPerS)} tok/s (${date})`;

/** A thinner copy gives up the runs that the fuller source now has. */
function withoutCopies(curves: readonly StoredCurve[], isCopy: (run: Run) => boolean): StoredCurve[] {
  return curves.flatMap((curve) => {
    const runs = runsOf(curve);
    const points = curve.points.filter((_point, index) => !isCopy(runs[index] as Run));
    return points.length > 0 ? { ...curve, points } : [];
  });
}

/** Writes only once every feed has been read and checked. Returns the differences, for review. */
export async function refreshBenchmarks(options: RefreshOptions): Promise<string> {
  const { feeds, folder, agentRunsFile, today, dryRun } = options;
  const pathOf = (source: string) => join(folder, `${source}.json`);
  const read = (source: string) => using(pathOf(source), (json) => storedCurveSchema.array().parse(json));
  const superseded = SOURCES.filter(({ supersededBy }) => supersededBy === SOURCE);
  const others = SOURCES.filter((source) => source.id !== SOURCE && !superseded.includes(source));
  const replies = [];
  for (const feed of feeds) replies.push({ feed, ...(await using(feed, (json) => readFeed(json, today))) });

  const runs = replies.flatMap((reply) => reply.runs);
  const isElsewhere = copyFinder((await Promise.all(others.map(({ id }) => read(id)))).flat());
  const { curves, changes } = merged(
    await read(SOURCE),
    runs.filter((run) => !isElsewhere(run)),
  );
  const leftOut = [
    ...replies.flatMap((reply) => reply.leftOut),
    ...runs.filter(isElsewhere).map(() => 'another source has it'),
  ];
  const offered = replies.flatMap((reply) => reply.agentRuns);
  const agents = mergedAgentRuns(
    offered.length > 0 ? await using(agentRunsFile, (json) => agentRunSchema.array().parse(json)) : [],
    offered,
  );

  const files = [];
  if (changes.length > 0) {
    files.push({ path: pathOf(SOURCE), text: formatCurves(curves) });
    for (const { id } of superseded) {
      files.push({ path: pathOf(id), text: formatCurves(withoutCopies(await read(id), copyFinder(curves))) });
    }
  }
  if (agents.changes.length > 0)
    files.push({ path: agentRunsFile, text: formatted(agentRunSchema.array().parse(agents.agentRuns)) });
  if (!dryRun) await replaceFiles(files);

  const replaced = changes.filter(({ before }) => before).length;
  return [
    ...changes.map(describeChange),
    ...agents.changes.map(describeAgentRun),
    ...replies.flatMap(({ feed, runs, agentRuns }) =>
      runs.length + agentRuns.length > 0 ? [] : `No usable row in ${feed}.`,
    ),
    ...[...groupBy(leftOut, (reason) => reason)].map(
      ([reason, rows]) => `Left out ${formatCount(rows.length, 'row')}: ${reason}.`,
    ),
    `Of ${formatCount(runs.length, 'usable row')}: ${changes.length - replaced} new, ${replaced} replaced.`,
    ...(offered.length > 0 ? [`Of ${formatCount(offered.length, 'agent run')}: ${agents.changes.length} new.`] : []),
    ...(dryRun ? ['A dry run: nothing was written.'] : []),
  ].join('\n');
}
