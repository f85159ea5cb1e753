import { createReadStream, statSync } from 'node:fs';
import { Readable } from 'node:stream';
import { type Command, Option } from 'commander';
import { InputError } from '@/lib/base/input-error';
import { SCRAPE_SECONDS } from '@/lib/import/limits';
import { UnknownFormatError } from '@/lib/import/text';
import { addUp } from '@/lib/import/traffic/add-up';
import { LOG_TIME_UNITS } from '@/lib/import/traffic/clock';
import { COLUMN_ROLES, type LogMapping, MappingError, ROW_KINDS } from '@/lib/import/traffic/columns';
import { describeTraffic } from '@/lib/import/traffic/describe';
import { type ScrapeOptions, summariseScrapes } from '@/lib/import/traffic/prometheus';
import { readTraffic, refuseHugeLog, type TrafficFile } from '@/lib/import/traffic/read-traffic';
import type { TrafficSummary } from '@/lib/import/traffic/summary';
import { flagOf, within } from '../options';
import { printNote, printResult, renderTable } from '../output';
import { partsOf, unreadableFile } from '../read-file';

type Options = LogMapping & ScrapeOptions & { json?: boolean };

/** `columns` says which column of the first log was read as what. */
type Report = TrafficSummary & { columns?: LogMapping };

const fixFor = (needs: keyof LogMapping): string =>
  `${COLUMN_ROLES.some((role) => role === needs) ? 'Name it' : 'Say which'} with ${flagOf(needs)}`;

async function bytesOf(part: File | string): Promise<AsyncIterable<Uint8Array>> {
  if (typeof part !== 'string') return Readable.from(Buffer.from(await part.arrayBuffer()));
  if (part === '-') return process.stdin;
  refuseHugeLog(statSync(part).size);
  return createReadStream(part);
}

/** A workbook's other sheets may hold anything, so those with no counts of tokens are passed over. */
async function readFile(path: string, mapping: LogMapping): Promise<(TrafficFile & { name: string })[]> {
  const parts = await partsOf(path);
  const files = [];
  for (const part of parts) {
    const name = typeof part === 'string' ? part : part.name;
    try {
      files.push({ name, ...(await readTraffic(await bytesOf(part), mapping)) });
    } catch (error) {
      if (!(error instanceof InputError)) throw unreadableFile(name, error);
      const needs = error instanceof MappingError ? error.needs : null;
      const message = `${name}: ${error.message}${needs ? `. ${fixFor(needs)}` : ''}`;
      const hasNoTokens = error instanceof UnknownFormatError || needs === 'input';
      if (!hasNoTokens || (files.length === 0 && part === parts.at(-1))) throw new InputError(message);
      printNote(`Skipped ${message}`);
    }
  }
  return files;
}

async function summarise(paths: string[], options: Options): Promise<Report> {
  const files = [];
  for (const path of paths) files.push(...(await readFile(path, options)));
  const logs = files.filter((file) => file.kind === 'log');
  const [first, second, ...more] = files.filter((file) => file.kind === 'metrics');
  if (!first) {
    if (options.seconds || options.model) throw new InputError('--seconds and --model are for /metrics texts');
    return { ...addUp(logs), columns: logs[0]?.layout.mapping };
  }
  if (logs[0]) throw new InputError(`${logs[0].name} is not a /metrics text, and cannot be added to one`);
  if (more.length > 0) throw new InputError('a rate takes two /metrics texts, and no more');
  return summariseScrapes([first.scrape, second?.scrape], options);
}

export function addTrafficCommand(program: Command): void {
  program
    .command('traffic')
    .description('add up request logs or usage exports, or read one or two Prometheus /metrics texts')
    .argument('<files...>', 'CSV, JSON, .xlsx or /metrics texts; - is standard input')
    .option('--time <column>', 'the column of arrival times')
    .option('--input <column>', 'the column of input tokens; nested keys take dots')
    .option('--output <column>', 'the column of output tokens')
    .option('--cached <column>', 'the column of input tokens that came from the cache')
    .option('--id <column>', 'the column that the lines of one reply share; "" counts every line')
    .option('--cache-hit <column>', 'the column that marks replies from a gateway\'s cache; "" counts them')
    .option('--requests <column>', 'the column that counts the requests in a row of totals')
    .addOption(new Option('--rows <kind>', 'what a row is; rates are tokens per second').choices(ROW_KINDS))
    .addOption(new Option('--time-unit <unit>', 'the unit of times that are numbers').choices(LOG_TIME_UNITS))
    .addOption(new Option('--date-order <order>', 'how to read 01/02/2026').choices(['day-first', 'month-first']))
    .option('--seconds <count>', 'the time between two /metrics texts, or the uptime at one', within(SCRAPE_SECONDS))
    .option('--model <name>', 'the model to read from /metrics texts that cover several')
    .option('--json', 'print JSON')
    .action(async (paths: string[], options: Options) => {
      const summary = await summarise(paths, options);
      for (const warning of summary.warnings) printNote(warning);
      const columns = COLUMN_ROLES.flatMap((role) => {
        const column = summary.columns?.[role];
        return column ? [[`Column for ${flagOf(role)}`, column]] : [];
      });
      printResult(options, summary, () =>
        renderTable(
          ['Traffic', ''],
          [
            ...describeTraffic(summary),
            ...(summary.columns?.rows ? [['Rows read as', summary.columns.rows]] : []),
            ...columns,
          ],
          [0, 1],
        ),
      );
    });
}
