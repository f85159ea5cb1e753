import { join } from 'node:path';
import { waitForUpdate } from '@pydantic/genai-prices';
import { z } from 'zod';
import { formatCount } from '@/lib/base/format';
import { InputError } from '@/lib/base/input-error';
import { hostedListSchema, priceListSchema } from '@/lib/catalog/schema';
import { differences, gpuPricesByName, hostedPricesByName, type NamedPrices } from './differences';
import { formatJson, isUrl, readJson, replaceFiles } from './files';
import { readGpuFeed } from './gpu-feed';
import { readHostedFeed } from './hosted-feed';

export interface RefreshOptions {
  /** A URL or a file. */
  gpuFeed: string;
  /** A URL, a file, or `package` for the copy inside the installed @pydantic/genai-prices. */
  hostedFeed: string;
  hostedDate?: string;
  addProvider?: string[];
  only?: 'gpu' | 'hosted';
  dataDir: string;
  dryRun?: boolean;
}

interface Update {
  path: string;
  text: string;
  report: string[];
}

const today = (): string => new Date().toISOString().slice(0, 10);

function updateOf<List extends { date: string }>(
  path: string,
  [current, next]: [List, List],
  pricesOf: (list: List) => NamedPrices,
): Update {
  const [before, after] = [pricesOf(current), pricesOf(next)];
  if (next.date < current.date) throw new InputError(`it dates from ${next.date}, before the data's ${current.date}`);
  if (next.date > today()) throw new InputError(`its date, ${next.date}, is in the future`);
  if (after.size < before.size / 2) {
    throw new InputError(`it gives ${after.size} usable prices where the data has ${before.size}, so it looks broken`);
  }
  const changes = differences(before, after);
  const heading = `${path}, ${current.date} to ${next.date}: ${formatCount(changes.length, 'difference')}`;
  return { path, text: `${formatJson(next)}\n`, report: [heading, ...changes] };
}

async function gpuUpdate({ gpuFeed, addProvider, dataDir }: RefreshOptions): Promise<Update> {
  const path = join(dataDir, 'gpu-prices.json');
  const current = priceListSchema.parse(await readJson(path));
  const { list, leftOut } = readGpuFeed(await readJson(gpuFeed), current, addProvider);
  const update = updateOf(path, [current, list], gpuPricesByName);
  const notes = [
    leftOut.unreadable > 0 && `Left out: ${formatCount(leftOut.unreadable, 'unreadable offer')}.`,
    leftOut.labels.length > 0 && `Left out, as unknown or ambiguous GPUs: ${leftOut.labels.join(', ')}.`,
    leftOut.providers.length > 0 && `Left out, until named in --add-provider: ${leftOut.providers.join(', ')}.`,
  ];
  return { ...update, report: [...update.report, ...notes.flatMap((note) => note || [])] };
}

async function hostedUpdate({ hostedFeed, hostedDate, dataDir }: RefreshOptions): Promise<Update> {
  const date = z.iso.date().safeParse(hostedDate ?? (isUrl(hostedFeed) ? today() : undefined)).data;
  if (!date) throw new InputError('it holds no date, so give the day that it was made as --hosted-date YYYY-MM-DD');
  const path = join(dataDir, 'hosted-prices.json');
  const current = hostedListSchema.parse(await readJson(path));
  const feed = hostedFeed === 'package' ? await waitForUpdate() : await readJson(hostedFeed);
  return updateOf(path, [current, readHostedFeed(feed, date)], hostedPricesByName);
}

const failIn = (feed: string) => (error: Error) => {
  const cause = error.cause instanceof Error ? ` (${error.cause.message})` : '';
  throw new InputError(`Cannot use ${feed}: ${error.message}${cause}.`);
};

/** Writes only once every feed has been read and checked. Returns the differences, for review. */
export async function refreshPrices(options: RefreshOptions): Promise<string> {
  const updates: Update[] = [];
  if (options.only !== 'hosted') updates.push(await gpuUpdate(options).catch(failIn(options.gpuFeed)));
  if (options.only !== 'gpu') updates.push(await hostedUpdate(options).catch(failIn(options.hostedFeed)));
  if (!options.dryRun) await replaceFiles(updates);
  const outcome = options.dryRun ? 'A dry run: nothing was written.' : 'Written. Review it before you commit.';
  return [...updates.map(({ report }) => report.join('\n')), outcome].join('\n\n');
}
