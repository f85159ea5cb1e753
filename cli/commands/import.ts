import { type Command, InvalidArgumentError, Option } from 'commander';
import { unique } from '@/lib/base/collections';
import { formatList, formatNumber } from '@/lib/base/format';
import { InputError, inputFault } from '@/lib/base/input-error';
import { ENGINES, GPUS, MODELS } from '@/lib/catalog/catalog';
import { PRECISIONS } from '@/lib/catalog/precision';
import { MAX_RESULT_BYTES } from '@/lib/import/limits';
import { type FileRun, GROUPING_DOUBT, groupRuns, guessedSweeps } from '@/lib/import/results/group-runs';
import { describeJoin, joinCurves } from '@/lib/import/results/join-curves';
import { ColumnError, readResults } from '@/lib/import/results/read-results';
import type { ColumnReading } from '@/lib/import/results/table/read-table';
import { type AskedRoles, isSameTitle, ROLE_CHOICES } from '@/lib/import/results/table/roles';
import { type CurveFacts, draftCurve, missingFacts } from '@/lib/import/results/to-curve';
import { quoted, UnknownFormatError } from '@/lib/import/text';
import { LIMITS } from '@/lib/scenario/limits';
import type { OwnCurve } from '@/lib/scenario/own-curve';
import { flagOf, idOption, within } from '../options';
import { printNote, printResult, renderTable } from '../output';
import { partsOf, readTextFile } from '../read-file';

type Options = Partial<CurveFacts> & { column?: AskedRoles; json?: boolean };

const ROLES = ROLE_CHOICES.map(({ id }) => id);

function withColumn(text: string, earlier: AskedRoles | undefined): AskedRoles {
  const [, title, name = ''] = /^(.+)=(.+)$/.exec(text) ?? [];
  const role = ROLES.find((each) => isSameTitle(each, name));
  if (!title || !role) throw new InvalidArgumentError(`Write it as "title=role". The roles are ${ROLES.join(', ')}.`);
  return { ...earlier, [title]: role };
}

function columnsTable(columns: ColumnReading[]): string {
  const rows = new Map(
    columns.map(({ title, role }) => [
      `${title}=${role}`,
      [title, ROLE_CHOICES[ROLES.indexOf(role)]?.name ?? '', role],
    ]),
  );
  return renderTable(['Column', 'Read as', 'Role'], [...rows.values()], [0, 1, 2]);
}

const COLUMN_HINT = 'To say what a column holds, add an option such as --column "Its title=outputTokPerS".';

/** A file that cannot be read is reported and fails the command, but the others are still printed. */
async function readFiles(paths: string[], asked: AskedRoles | undefined) {
  const runs: FileRun[] = [];
  const skipped: { file: string; line: number | null; reason: string }[] = [];
  const columns: (ColumnReading & { file: string })[] = [];
  function fail(file: string, error: unknown, prefix: string): void {
    skipped.push({ file, line: null, reason: inputFault(error) });
    printNote(`tokenbill: ${prefix}${inputFault(error)}`);
    if (error instanceof ColumnError) printNote(`${columnsTable(error.columns)}\n${COLUMN_HINT}`);
    // A workbook's other sheets may hold anything.
    if (paths.includes(file) || !(error instanceof UnknownFormatError)) process.exitCode = 1;
  }
  function read(file: string, text: string): void {
    try {
      const results = readResults(text, asked);
      columns.push(...results.columns.map((column) => ({ file, ...column })));
      runs.push(...results.runs.map((run) => ({ file, ...run })));
      skipped.push(...results.skipped.map((skip) => ({ file, ...skip })));
      for (const { line, reason } of results.skipped) printNote(`${file}: skipped line ${line}: ${reason}`);
    } catch (error) {
      fail(file, error, `${file}: `);
    }
  }
  for (const path of paths) {
    try {
      for (const part of await partsOf(path)) {
        if (typeof part === 'string') read(path, readTextFile(path, MAX_RESULT_BYTES));
        else read(part.name, await part.text());
      }
    } catch (error) {
      fail(path, error, '');
    }
  }
  if (runs.length === 0) process.exitCode = 1;
  return { runs, skipped, columns };
}

function curvesOf(runs: FileRun[], given: Partial<CurveFacts>): OwnCurve[] {
  const sweeps = groupRuns(runs);
  const notes = guessedSweeps(sweeps).size > 0 ? [GROUPING_DOUBT] : [];
  const curves = sweeps.flatMap((sweep) => {
    const { facts, curve, fault, doubt } = draftCurve(sweep, given);
    if (doubt) notes.push(`${sweep[0].file}: ${doubt}`);
    const flags = missingFacts(facts).map(flagOf);
    if (flags.length > 0) notes.push(`To make curves for a scenario, add ${formatList(flags)}.`);
    for (const [fact, stated] of Object.entries(facts)) {
      const asked = given[fact as keyof CurveFacts] ?? stated;
      if (asked !== stated) notes.push(`${sweep[0].file}: it says ${stated}, so ${flagOf(fact)} ${asked} is not used.`);
    }
    if (fault) notes.push(`${sweep[0].file}: no curve: ${fault}`);
    return curve ? { curve, sweeps: [sweep] } : [];
  });
  const joined = joinCurves(curves);
  for (const note of unique([...notes, ...joined.flatMap((each) => describeJoin(each) ?? [])])) printNote(note);
  return joined.map(({ curve }) => curve);
}

function runsTable(runs: FileRun[]): string {
  const header = [
    'Tool',
    'Cap',
    'In flight',
    'In',
    'Out',
    'Output tok/s',
    'TTFT p50 ms',
    'TTFT p99 ms',
    'TPOT p50 ms',
    'Failed',
    '',
  ];
  const rows = runs.map((run) => [
    run.tool,
    formatNumber(run.concurrency),
    (run.isMeanConcurrencyInferred ? '~' : '') + formatNumber(run.meanConcurrency),
    ...[
      run.inputTokens,
      run.outputTokens,
      run.outputTokPerS,
      run.ttftP50Ms,
      run.ttftP99Ms,
      run.tpotP50Ms,
      run.failed,
    ].map(formatNumber),
    run.excluded ? `Not used: ${run.excluded}` : '',
  ]);
  return renderTable(header, rows, [0, header.length - 1]);
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('read benchmark results; the options fill in what the files do not say')
    .argument('<files...>', 'result files, tables, .xlsx or saved console text; - is standard input')
    .addOption(idOption('--model <id>', 'the model served', MODELS))
    .addOption(idOption('--engine <id>', "the server's engine", ENGINES))
    .addOption(idOption('--gpu <id>', 'the kind of GPU', GPUS))
    .option('--gpus <count>', 'all the GPUs behind the endpoint', within(LIMITS.gpusPerReplica))
    .addOption(new Option('--precision <name>', 'the precision of the weights').choices(PRECISIONS))
    .option('--input-tokens <count>', 'mean input tokens per request', within(LIMITS.inputTokens))
    .option('--output-tokens <count>', 'mean output tokens per request', within(LIMITS.outputTokens))
    .option('--column <title=role>', "what a table's column holds; may be repeated", withColumn)
    .option('--json', 'print JSON')
    .action(async (files: string[], options: Options) => {
      const { runs, skipped, columns } = await readFiles(files, options.column);
      if (runs.length === 0) return;
      const stray = Object.keys(options.column ?? {}).find(
        (name) => !columns.some(({ title }) => isSameTitle(title, name)),
      );
      if (stray) throw new InputError(`--column names ${quoted(stray)}, but no table has such a column`);
      const notes = runs.flatMap(({ file, warnings, excluded }) =>
        [...warnings, ...(excluded ? [`a run is not used: ${excluded}`] : [])].map((note) => `${file}: ${note}`),
      );
      for (const note of unique(notes)) printNote(note);
      printResult(options, { runs, skipped, columns, curves: curvesOf(runs, options) }, () =>
        columns.length > 0 ? `${runsTable(runs)}\n\n${columnsTable(columns)}` : runsTable(runs),
      );
    });
}
