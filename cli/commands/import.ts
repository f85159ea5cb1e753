import { type Command, Option } from 'commander';
import { unique } from '@/lib/base/collections';
import { formatList, formatNumber } from '@/lib/base/format';
import { inputFault } from '@/lib/base/input-error';
import { ENGINES, GPUS, MODELS } from '@/lib/catalog/catalog';
import { PRECISIONS } from '@/lib/catalog/precision';
import { MAX_RESULT_BYTES } from '@/lib/import/limits';
import { type FileRun, groupingDoubt, groupRuns } from '@/lib/import/results/group-runs';
import { readResults } from '@/lib/import/results/read-results';
import { type CurveFacts, draftCurve, joinCurves, missingFacts } from '@/lib/import/results/to-curve';
import { LIMITS } from '@/lib/scenario/limits';
import type { OwnCurve } from '@/lib/scenario/own-curve';
import { idOption, within } from '../options';
import { printNote, printResult, renderTable } from '../output';
import { readTextFile } from '../read-file';

type Options = Partial<CurveFacts> & { json?: boolean };

/** A file that cannot be read is reported and fails the command, but the others are still printed. */
function readFiles(files: string[]) {
  const runs: FileRun[] = [];
  const skipped: { file: string; line: number | null; reason: string }[] = [];
  for (const file of files) {
    let prefix = '';
    try {
      const text = readTextFile(file, MAX_RESULT_BYTES);
      prefix = `${file}: `;
      const results = readResults(text);
      runs.push(...results.runs.map((run) => ({ file, ...run })));
      skipped.push(...results.skipped.map((skip) => ({ file, ...skip })));
      for (const { line, reason } of results.skipped) printNote(`${file}: skipped line ${line}: ${reason}`);
    } catch (error) {
      skipped.push({ file, line: null, reason: inputFault(error) });
      printNote(`tokenbill: ${prefix}${inputFault(error)}`);
      process.exitCode = 1;
    }
  }
  return { runs, skipped };
}

const flagOf = (fact: string): string => `--${fact.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

function curvesOf(runs: FileRun[], given: Partial<CurveFacts>): OwnCurve[] {
  const notes: string[] = [];
  const curves = groupRuns(runs).flatMap((sweep, _, sweeps) => {
    const doubt = groupingDoubt(sweep, sweeps);
    if (doubt) notes.push(doubt);
    const { facts, curve, fault } = draftCurve(sweep, given);
    const flags = missingFacts(facts).map(flagOf);
    if (flags.length > 0) notes.push(`To make curves for a scenario, add ${formatList(flags)}.`);
    for (const [fact, stated] of Object.entries(facts)) {
      const asked = given[fact as keyof CurveFacts] ?? stated;
      if (asked !== stated) notes.push(`${sweep[0].file}: it says ${stated}, so ${flagOf(fact)} ${asked} is not used.`);
    }
    if (fault) notes.push(`${sweep[0].file}: no curve: ${fault}`);
    return curve ?? [];
  });
  for (const note of unique(notes)) printNote(note);
  return joinCurves(curves);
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
    .argument('<files...>', 'result files or saved console text; - is standard input')
    .addOption(idOption('--model <id>', 'the model served', MODELS))
    .addOption(idOption('--engine <id>', "the server's engine", ENGINES))
    .addOption(idOption('--gpu <id>', 'the kind of GPU', GPUS))
    .option('--gpus <count>', 'all the GPUs behind the endpoint', within(LIMITS.gpusPerReplica))
    .addOption(new Option('--precision <name>', 'the precision of the weights').choices(PRECISIONS))
    .option('--input-tokens <count>', 'mean input tokens a request', within(LIMITS.inputTokens))
    .option('--output-tokens <count>', 'mean output tokens a request', within(LIMITS.outputTokens))
    .option('--json', 'print JSON')
    .action((files: string[], options: Options) => {
      const { runs, skipped } = readFiles(files);
      if (runs.length === 0) return;
      const notes = runs.flatMap(({ file, warnings, excluded }) =>
        [...warnings, ...(excluded ? [`a run is not used: ${excluded}`] : [])].map((note) => `${file}: ${note}`),
      );
      for (const note of unique(notes)) printNote(note);
      printResult(options, { runs, skipped, curves: curvesOf(runs, options) }, () => runsTable(runs));
    });
}
