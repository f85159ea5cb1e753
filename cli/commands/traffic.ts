import { createReadStream, statSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { InputError } from '@/lib/base/input-error';
import { SCRAPE_SECONDS } from '@/lib/import/limits';
import { LOG_TIME_UNITS } from '@/lib/import/traffic/clock';
import { COLUMN_ROLES, type LogMapping, MappingError } from '@/lib/import/traffic/columns';
import { describeTraffic } from '@/lib/import/traffic/describe';
import { type ScrapeOptions, summariseScrapes } from '@/lib/import/traffic/prometheus';
import { readTraffic, refuseHugeLog, type TrafficFile } from '@/lib/import/traffic/read-traffic';
import type { TrafficSummary } from '@/lib/import/traffic/summary';
import { flagOf, within } from '../options';
import { printNote, printResult, renderTable } from '../output';
import { unreadableFile } from '../read-file';

type Options = LogMapping & ScrapeOptions & { json?: boolean };

/** `columns` says which column of a log was read as what. */
type Report = TrafficSummary & { columns?: LogMapping };

const fixFor = (needs: keyof LogMapping): string =>
  `${needs === 'timeUnit' || needs === 'dateOrder' ? 'Say which' : 'Name it'} with ${flagOf(needs)}`;

async function readFile(path: string, mapping: LogMapping): Promise<TrafficFile> {
  try {
    if (path !== '-') refuseHugeLog(statSync(path).size);
    return await readTraffic(path === '-' ? process.stdin : createReadStream(path), mapping);
  } catch (error) {
    if (!(error instanceof InputError)) throw unreadableFile(path, error);
    const fix = error instanceof MappingError && error.needs ? `. ${fixFor(error.needs)}` : '';
    throw new InputError(`${path}: ${error.message}${fix}`);
  }
}

async function summarise(path: string, laterPath: string | undefined, options: Options): Promise<Report> {
  const first = await readFile(path, options);
  if (first.kind === 'log') {
    if (laterPath || options.seconds || options.model) {
      throw new InputError(`${path} is a request log. A second file, --seconds and --model are for /metrics texts`);
    }
    return { ...first.summary, columns: first.layout.mapping };
  }
  const later = laterPath === undefined ? undefined : await readFile(laterPath, options);
  if (later?.kind === 'log') throw new InputError(`${laterPath} is a request log, not a second /metrics text`);
  return summariseScrapes([first.scrape, later?.scrape], options);
}

export function addTrafficCommand(program: Command): void {
  program
    .command('traffic')
    .description('sum up a request log, or one or two Prometheus /metrics texts')
    .argument('<file>', 'CSV, JSON Lines or a /metrics text; - is standard input')
    .argument('[later]', 'a later /metrics text of the same server')
    .option('--time <column>', 'the column of arrival times')
    .option('--input <column>', 'the column of input tokens; nested keys take dots')
    .option('--output <column>', 'the column of output tokens')
    .option('--cached <column>', 'the column of input tokens that came from the cache')
    .option('--id <column>', 'the column that the lines of one reply share; "" counts every line')
    .option('--cache-hit <column>', 'the column that marks replies from a gateway\'s cache; "" counts them')
    .addOption(new Option('--time-unit <unit>', 'the unit of times that are numbers').choices(LOG_TIME_UNITS))
    .addOption(new Option('--date-order <order>', 'how to read 01/02/2026').choices(['day-first', 'month-first']))
    .option('--seconds <count>', 'the time between two /metrics texts, or the uptime at one', within(SCRAPE_SECONDS))
    .option('--model <name>', 'the model to read from /metrics texts that cover several')
    .option('--json', 'print JSON')
    .action(async (path: string, laterPath: string | undefined, options: Options) => {
      const summary = await summarise(path, laterPath, options);
      for (const warning of summary.warnings) printNote(warning);
      const columns = COLUMN_ROLES.flatMap((role) => {
        const column = summary.columns?.[role];
        return column ? [[`Column for ${flagOf(role)}`, column]] : [];
      });
      printResult(options, summary, () =>
        renderTable(['Traffic', ''], [...describeTraffic(summary), ...columns], [0, 1]),
      );
    });
}
