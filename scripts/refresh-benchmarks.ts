import { execSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { printNote, printResult } from '@/cli/output';
import stored from '@/data/benchmarks-summary.json';
import { dayAt } from '@/lib/base/day';
import { allCurves } from '@/server/benchmarks';
import { refreshBenchmarks } from './benchmarks/refresh';
import { API_URLS } from './benchmarks/rows';
import { summaryOf } from './benchmarks/summary';

const AGENT_RUNS_FILE = 'data/agent-runs.json';
const today = dayAt(Date.now());

/** The date is written last, so that a refit which fails is tried again. */
function refitIfChanged() {
  const summary = summaryOf(allCurves(), JSON.parse(readFileSync(AGENT_RUNS_FILE, 'utf8')));
  if (summary.digest === stored.digest) return printNote('The benchmarks are up to date.');
  execSync('npm run -s calibrate && npm run -s scorecard', { stdio: 'inherit' });
  writeFileSync('data/benchmarks-summary.json', `${JSON.stringify({ date: today, ...summary }, null, 2)}\n`);
  printNote('Written. Review it before you commit.');
}

new Command('npm run refresh-benchmarks --')
  .description('Update the InferenceX runs in data/, print the differences, then calibrate and score.')
  .argument('[feeds...]', 'saved replies or URLs (default: the InferenceX API, for each model)')
  .option('--no-feed', 'read no feed: date, calibrate and score a source that you added')
  .option('--dry-run', 'print the differences and write nothing')
  .action(async (given: string[], { feed, dryRun }: { feed: boolean; dryRun?: boolean }) => {
    if (feed) {
      const feeds = given.length > 0 ? given : API_URLS;
      const report = await refreshBenchmarks({
        feeds,
        folder: 'data/benchmarks',
        agentRunsFile: AGENT_RUNS_FILE,
        today,
        dryRun,
      });
      printResult({}, report, () => report);
    }
    if (!dryRun) refitIfChanged();
  })
  .parseAsync()
  .catch((error: Error) => {
    printNote(error.message);
    process.exitCode = 1;
  });
