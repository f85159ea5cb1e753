import { join } from 'node:path';
import { waitForUpdate } from '@pydantic/genai-prices';
import { z } from 'zod';
import { dayAt } from '@/lib/base/day';
import { formatCount } from '@/lib/base/format';
import { InputError } from '@/lib/base/input-error';
import { closedListSchema, hostedListSchema, priceListSchema } from '@/lib/catalog/price-schema';
import { withCachedPrices } from './cached-prices';
import { checkDatesIn } from './check-dates';
import { closedPricesByName, differences, gpuPricesByName, hostedPricesByName, type NamedPrices } from './differences';
import { formatJson, isUrl, readJson, replaceFiles } from './files';
import { readGpuFeed } from './gpu-feed';
import { readClosedModels, readHostedFeed } from './hosted-feed';
import { hostedListOf, SOURCE } from './hosted-list';
import { isWithdrawn, storedWithdrawals, withdrawalsIn } from './withdrawals';

export interface RefreshOptions {
  /** A URL or a file. */
  gpuFeed: string;
  /** A URL, a file, or `package` for the copy inside the installed @pydantic/genai-prices. */
  hostedFeed: string;
  hostedDate?: string;
  /** A URL or a file in the format of models.dev. Left out: what was withdrawn stays so. */
  liveFeed?: string;
  /** A URL or a folder with genai-prices' provider files. Left out: an unchanged price keeps its check date. */
  checkDates?: string;
  addProvider?: string[];
  only?: 'gpu' | 'hosted';
  dataDir: string;
  dryRun?: boolean;
}

interface Update {
  files: { path: string; text: string }[];
  report: string[];
}

const jsonFile = (path: string, value: unknown) => ({ path, text: `${formatJson(value)}\n` });

const today = (): string => dayAt(Date.now());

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
  return { files: [jsonFile(path, next)], report: [heading, ...changes] };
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

/** Names the source in whatever goes wrong while it is used. */
async function using<Result>(source: string, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    const { message, cause } = error as Error;
    throw new InputError(`Cannot use ${source}: ${message}${cause instanceof Error ? ` (${cause.message})` : ''}.`);
  }
}

async function readApiFeed({ hostedFeed, hostedDate }: RefreshOptions) {
  const date = z.iso.date().safeParse(hostedDate ?? (isUrl(hostedFeed) ? today() : undefined)).data;
  if (!date) throw new InputError('it holds no date, so give the day that it was made as --hosted-date YYYY-MM-DD');
  const feed = hostedFeed === 'package' ? await waitForUpdate() : await readJson(hostedFeed);
  return { date, listings: readHostedFeed(feed, date), closedModels: readClosedModels(feed, date) };
}
type ApiFeed = Awaited<ReturnType<typeof readApiFeed>>;

async function closedUpdate({ hostedFeed, dataDir }: RefreshOptions, { date, closedModels }: ApiFeed): Promise<Update> {
  const path = join(dataDir, 'closed-prices.json');
  const current = await using(path, async () => closedListSchema.parse(await readJson(path)));
  const next = closedListSchema.parse({ date, source: SOURCE, models: closedModels });
  return using(hostedFeed, () => updateOf(path, [current, next], closedPricesByName));
}

async function hostedUpdate(options: RefreshOptions, { date, listings }: ApiFeed): Promise<Update> {
  const { hostedFeed, liveFeed, checkDates, dataDir } = options;
  const path = join(dataDir, 'hosted-prices.json');
  const withdrawalsPath = join(dataDir, 'hosted-withdrawals.json');
  const current = await using(path, async () => hostedListSchema.parse(await readJson(path)));
  const withdrawals = liveFeed
    ? await using(liveFeed, async () => withdrawalsIn(await readJson(liveFeed), listings))
    : await using(withdrawalsPath, () => storedWithdrawals(withdrawalsPath));
  const live = listings.filter((listing) => !isWithdrawn(listing, withdrawals));
  const dated = checkDates ? await using(checkDates, () => checkDatesIn(checkDates, live, date)) : live;
  const cachedPath = join(dataDir, 'hosted-cached-prices.json');
  const next = hostedListOf(await using(cachedPath, () => withCachedPrices(dated, cachedPath)), date, current);
  const { files, report } = await using(hostedFeed, () => updateOf(path, [current, next], hostedPricesByName));
  const judge = liveFeed ?? 'the last refresh (give --live-feed to check again)';
  return {
    files: liveFeed ? [...files, jsonFile(withdrawalsPath, withdrawals)] : files,
    report: [...report, `Left out: ${formatCount(listings.length - live.length, 'withdrawn listing')}, by ${judge}.`],
  };
}

/** Writes only once every feed has been read and checked. Returns the differences, for review. */
export async function refreshPrices(options: RefreshOptions): Promise<string> {
  const updates: Update[] = [];
  if (options.only !== 'hosted') updates.push(await using(options.gpuFeed, () => gpuUpdate(options)));
  if (options.only !== 'gpu') {
    const feed = await using(options.hostedFeed, () => readApiFeed(options));
    updates.push(await hostedUpdate(options, feed), await closedUpdate(options, feed));
  }
  if (!options.dryRun) await replaceFiles(updates.flatMap(({ files }) => files));
  const outcome = options.dryRun ? 'A dry run: nothing was written.' : 'Written. Review it before you commit.';
  return [...updates.map(({ report }) => report.join('\n')), outcome].join('\n\n');
}
