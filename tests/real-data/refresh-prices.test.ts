import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { readHostedFeed } from '@/scripts/prices/hosted-feed';
import { hostedListOf } from '@/scripts/prices/hosted-list';
import { refreshPrices } from '@/scripts/prices/refresh';

const source = { name: 'a feed', url: 'https://example.com', licence: 'MIT' };
const stored = (gpu, feedLabel, usdPerGpuHour) => ({
  provider: 'nebius',
  gpu,
  billing: 'on-demand',
  usdPerGpuHour,
  feedLabel,
});
const DATA = {
  'gpu-prices.json': {
    date: '2025-01-01',
    source,
    offers: [stored('h100-sxm', 'h100', 4), stored('h200', 'h200', 5), stored('l4', 'l4', 1)],
  },
  'closed-prices.json': { date: '2025-01-01', source, models: {} },
  'hosted-cached-prices.json': [{ model: 'qwen3-14b', provider: 'groq', input: 1, cachedInput: 0.1, output: 2 }],
  'hosted-prices.json': {
    date: '2025-01-01',
    source,
    providers: { groq: 'Groq' },
    offers: { 'llama-3.3-70b': { groq: { input: 0.5, output: 1 } } },
  },
};

const row = (gpu, usd_hr, more) => ({ provider: 'nebius', gpu, usd_hr, kind: 'on-demand', new_field: 1, ...more });
const GPU_FEED = {
  date: '2025-02-01',
  offers: [
    row('h100', 6),
    row('h200', 5.5, { kind: 'secure' }),
    row('b200', 3, { kind: 'spot', min_gpus: 8 }),
    row('b200', 9, { kind: 'serverless' }),
    row('a100', 2),
    row('l40s', null),
    row('h200', 2, { provider: 'newcloud' }),
  ],
};
const listing = (id, input_mtok, output_mtok, more) => ({ id, prices: { input_mtok, output_mtok, ...more } });
const seller = (id, ...models) => ({ id, name: id, models });
const HOSTED_FEED = [seller('groq', listing('llama-3.3-70b-versatile', 0.5, 0.9, { cache_read_mtok: 0.25 }))];

describe('refreshing prices', () => {
  let dataDir;
  let server;
  let routes;
  let options;
  const json = (body) => (response) => response.end(JSON.stringify(body));
  const onDisk = async () =>
    Object.fromEntries(
      await Promise.all(
        Object.keys(DATA).map(async (name) => [name, JSON.parse(await readFile(join(dataDir, name), 'utf8'))]),
      ),
    );

  beforeEach(async () => {
    dataDir = await mkdtemp(join(tmpdir(), 'prices-'));
    for (const [name, list] of Object.entries(DATA)) await writeFile(join(dataDir, name), JSON.stringify(list));
    routes = { '/gpu': json(GPU_FEED), '/hosted': json(HOSTED_FEED) };
    server = createServer((request, response) => routes[request.url](response));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const origin = `http://127.0.0.1:${server.address().port}`;
    options = { dataDir, gpuFeed: `${origin}/gpu`, hostedFeed: `${origin}/hosted` };
  });

  afterEach(async () => {
    server.closeAllConnections();
    server.close();
    await rm(dataDir, { recursive: true });
  });

  it('updates both lists, and prints what changed and what it left out', async () => {
    expect((await refreshPrices(options)).split('\n')).toEqual(
      expect.arrayContaining([
        '+ nebius 8x b200 spot: $3',
        '~ nebius 1x h100-sxm on-demand: $4 to $6 (+50%)  <- check',
        '~ nebius 1x h200 on-demand: $5 to $5.5 (+10%)',
        '- nebius 1x l4 on-demand: $1',
        'Left out: 1 unreadable offer.',
        'Left out, as unknown or ambiguous GPUs: a100.',
        'Left out, until named in --add-provider: newcloud.',
        '~ groq llama-3.3-70b output: $1 to $0.9 (-10%)',
      ]),
    );
    const { 'gpu-prices.json': gpus, 'hosted-prices.json': hosted } = await onDisk();
    expect([gpus.date, ...gpus.offers.map(({ usdPerGpuHour }) => usdPerGpuHour)]).toEqual(['2025-02-01', 6, 5.5, 3]);
    expect(hosted.offers['llama-3.3-70b'].groq).toEqual({ input: 0.5, cachedInput: 0.25, output: 0.9 });
    expect((await refreshPrices(options)).match(/: 0 differences/g)).toHaveLength(3);
  });

  it('keeps live offers only, also in a later refresh that cannot ask', async () => {
    routes['/hosted'] = json([
      seller('groq', listing('llama-3.3-70b-versatile', 1, 1), listing('openai/gpt-oss-20b', 1, 1)),
      seller('huggingface_together', listing('openai/gpt-oss-20b', 1, 1), listing('deepseek-ai/DeepSeek-R1', 1, 1)),
      seller('together', listing('deepseek-ai/DeepSeek-R1-0528', 2, 2)),
      seller('unheard-of', listing('gpt-oss-20b', 1, 1)),
    ]);
    routes['/live'] = json({
      groq: {
        models: { 'llama-3.3-70b-versatile': { status: 'deprecated' }, 'openai/gpt-oss-20b': { status: 'beta' } },
      },
      togetherai: { models: { 'deepseek-ai/DeepSeek-R1-0528': {} } },
    });
    const live = {
      'deepseek-r1': { together: { input: 2, output: 2 } },
      'gpt-oss-20b': { groq: { input: 1, output: 1 }, 'unheard-of': { input: 1, output: 1 } },
    };
    for (const asked of [{ liveFeed: options.hostedFeed.replace('hosted', 'live') }, {}]) {
      expect(await refreshPrices({ ...options, ...asked })).toContain('Left out: 3 withdrawn listings');
      expect((await onDisk())['hosted-prices.json'].offers).toEqual(live);
    }
  });

  it('still names a provider that has no offer left', async () => {
    routes['/hosted'] = json([seller('nebius', listing('qwen3-8b', 1, 1))]);
    await refreshPrices(options);
    expect((await onDisk())['hosted-prices.json'].providers).toEqual({ groq: 'Groq', nebius: 'nebius' });
  });

  it.each([
    ['not a record of providers', []],
    ['knows 0 of the 1 providers', { other: { models: {} } }],
  ])('refuses a list of live offers that is %s', async (cause, body) => {
    routes['/live'] = json(body);
    const liveFeed = options.hostedFeed.replace('hosted', 'live');
    await expect(refreshPrices({ ...options, liveFeed })).rejects.toThrow(new RegExp(`live: it .*${cause}`));
    expect(await onDisk()).toEqual(DATA);
  });

  it('keeps a check date for as long as the price that was checked', async () => {
    const entry = { ...HOSTED_FEED[0].models[0], prices_checked: '2025-01-20' };
    await writeFile(join(dataDir, 'groq.yml'), stringify(seller('groq', entry)));
    const checkedAfter = async (more) => {
      await refreshPrices({ ...options, ...more });
      return (await onDisk())['hosted-prices.json'].offers['llama-3.3-70b'].groq.checked;
    };
    expect(await checkedAfter({ checkDates: dataDir })).toBe('2025-01-20');
    expect(await checkedAfter()).toBe('2025-01-20');
    routes['/hosted'] = json([seller('groq', listing('llama-3.3-70b-versatile', 0.6, 0.9))]);
    expect(await checkedAfter({ checkDates: dataDir })).toBeUndefined();
  });

  it('keeps a GPU price from another source until the feed has its own', async () => {
    const seen = { source: 'a price page', date: '2025-01-15' };
    const others = [stored('b300', 'B300', 9), stored('h200', 'H200', 7)].map((offer) => ({ ...offer, ...seen }));
    const list = DATA['gpu-prices.json'];
    await writeFile(join(dataDir, 'gpu-prices.json'), JSON.stringify({ ...list, offers: [list.offers[0], ...others] }));
    await refreshPrices(options);
    expect((await onDisk())['gpu-prices.json'].offers.filter((offer) => offer.source)).toEqual([others[0]]);
  });

  it('keeps the sizes of machine that the feed does not state', async () => {
    const list = DATA['gpu-prices.json'];
    const sized = [1, 8].map((gpusPerMachine) => ({ ...stored('h200', 'h200', 5), gpusPerMachine }));
    await writeFile(join(dataDir, 'gpu-prices.json'), JSON.stringify({ ...list, offers: [list.offers[0], ...sized] }));
    await refreshPrices(options);
    const h200s = (await onDisk())['gpu-prices.json'].offers.filter(({ gpu }) => gpu === 'h200');
    expect(h200s).toEqual(sized.map((offer) => ({ ...offer, usdPerGpuHour: 5.5 })));
  });

  it('fills in a cached price only beside the prices that it was seen with', async () => {
    const cachedAfter = async (output) => {
      routes['/hosted'] = json([seller('groq', listing('qwen3-14b', 1, output))]);
      await refreshPrices(options);
      return (await onDisk())['hosted-prices.json'].offers['qwen3-14b'].groq.cachedInput;
    };
    expect([await cachedAfter(2), await cachedAfter(3)]).toEqual([0.1, undefined]);
  });

  it("lists a closed model at its maker's price alone", async () => {
    const makers = [
      seller('anthropic', listing('claude-x', 1, 5)),
      seller('google', listing('claude-x', 2, 9), listing('gemini-x-tts', 1, 1)),
    ];
    routes['/hosted'] = json([...HOSTED_FEED, ...makers]);
    await refreshPrices(options);
    expect((await onDisk())['closed-prices.json'].models).toEqual({ 'claude-x': { input: 1, output: 5 } });
  });

  it('reads a local file, however it was saved, and follows a new provider', async () => {
    const gpuFeed = join(dataDir, 'feed.json');
    await writeFile(gpuFeed, Buffer.from(`\uFEFF${JSON.stringify(GPU_FEED)}\r\n`, 'utf16le'));
    expect(await refreshPrices({ ...options, gpuFeed, only: 'gpu', addProvider: ['newcloud'] })).toContain(
      '+ newcloud',
    );
    expect((await onDisk())['hosted-prices.json']).toEqual(DATA['hosted-prices.json']);
  });

  it('writes nothing on a dry run, here of the installed package', async () => {
    const dry = { ...options, hostedFeed: 'package', dryRun: true };
    await expect(refreshPrices(dry)).rejects.toThrow('--hosted-date');
    expect(await refreshPrices({ ...dry, hostedDate: '2025-03-01' })).toMatch(/^\+ \S+ gpt-oss-120b output/m);
    expect(await onDisk()).toEqual(DATA);
  });

  it.each([
    ['/hosted', 'status 503', (response) => response.writeHead(503).end()],
    ['/hosted', 'fetch failed', (response) => response.destroy()],
    ['/hosted', 'not a list of providers', json({ message: 'moved' })],
    ['/hosted', 'looks broken', json([])],
    ['/gpu', 'not JSON', (response) => response.end('<html>')],
    ['/gpu', 'cut short', (response) => response.end(JSON.stringify(GPU_FEED).slice(0, 99))],
    ['/gpu', 'limit of 20 MB', (response) => response.end(Buffer.alloc(20_000_001))],
    ['/gpu', 'looks broken', json({ ...GPU_FEED, offers: [row('h200', 5)] })],
    ['/gpu', "before the data's", json({ ...GPU_FEED, date: '2024-12-31' })],
    ['/gpu', 'in the future', json({ ...GPU_FEED, date: '2999-01-01' })],
  ])('leaves the data untouched when %s fails with "%s"', async (path, cause, handler) => {
    routes[path] = handler;
    await expect(refreshPrices(options)).rejects.toThrow(cause);
    expect(await onDisk()).toEqual(DATA);
  });

  it('replaces neither list when one cannot be written', async () => {
    await mkdir(join(dataDir, 'hosted-prices.json.new'));
    await expect(refreshPrices(options)).rejects.toThrow();
    expect(await onDisk()).toEqual(DATA);
    expect(await readdir(dataDir)).not.toContain('gpu-prices.json.new');
  });

  it('fails as a command with the cause and no stack trace', { timeout: 60_000 }, async () => {
    routes['/hosted'] = (response) => response.writeHead(404).end();
    const flags = ['--data-dir', dataDir, '--gpu-feed', options.gpuFeed, '--hosted-feed', options.hostedFeed];
    const run = promisify(execFile)(process.execPath, ['--import', 'tsx', 'scripts/refresh-prices.ts', ...flags]);
    await expect(run).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        /Cannot use \S+hosted: the server answered with status 404\.\nThe data is unchanged\.\n$/,
      ),
    });
  });
});

describe('the hosted feed', () => {
  const offersIn = (...sellers) =>
    hostedListOf(readHostedFeed(sellers, '2026-06-01'), '2026-06-01', { providers: {}, offers: {} }).offers;

  it.each([
    ['meta.llama3-3-70b-instruct-v1:0', 'llama-3.3-70b'],
    ['meta-llama/Meta-Llama-3.1-8B-Instruct-Turbo', 'llama-3.1-8b'],
    ['accounts/fireworks/models/glm-5p1', 'glm-5.1'],
    ['deepseek-ai/DeepSeek-R1-0528', 'deepseek-r1'],
    ['glm-5-turbo', undefined],
    ['deepseek-r1-distill-llama-70b', undefined],
    ['hermes-3-llama-3.1-70b', undefined],
    ['qwen3-235b-a22b-thinking-2507', undefined],
    ['llama-3.3-70b-instruct:free', undefined],
  ])('reads %s as %s', (id, model) => {
    expect(Object.keys(offersIn(seller('groq', listing(id, 1, 2))))[0]).toBe(model);
  });

  it('finds a model by the names that an entry matches', () => {
    const match = { or: [{ equals: 'reasoner' }, { or: [{ starts_with: 'deepseek-r1' }] }, { regex: 'qwen3-8b' }] };
    expect(Object.keys(offersIn(seller('groq', { ...listing('reasoner', 1, 2), match })))).toEqual(['deepseek-r1']);
  });

  it('leaves out free, withdrawn and borrowed listings', () => {
    const paid = listing('qwen3-8b', 1, 2);
    const borrowed = { ...paid, price_comments: 'Imported from OpenRouter pricing' };
    expect(offersIn(seller('groq', listing('qwen3-8b', 0, 0), { ...paid, deprecated: true }, borrowed))).toEqual({});
  });

  it('counts a provider once, at its cheapest', () => {
    const offers = offersIn(
      seller('groq', listing('qwen3-8b', 2, 2)),
      seller('huggingface_groq', listing('Qwen/Qwen3-8B', 1, 2)),
    );
    expect(offers).toEqual({ 'qwen3-8b': { groq: { input: 1, output: 2 } } });
  });

  it('takes the price in force, at the dearest hour', () => {
    const period = (usd, constraint) => ({
      constraint,
      prices: { input_mtok: { base: usd, tiers: [] }, output_mtok: usd },
    });
    const inputOf = (...prices) => offersIn(seller('groq', { id: 'qwen3-8b', prices }))['qwen3-8b'].groq.input;
    expect(inputOf(period(3), period(2, { start_date: '2026-01-01' }), period(1, { start_date: '2027-01-01' }))).toBe(
      2,
    );
    expect(inputOf(period(1), period(2, { start_time: '00:30:00Z', end_time: '16:30:00Z' }))).toBe(2);
    const peak = period(4, { start_time: '01:00:00Z', end_time: '04:00:00Z' });
    expect(inputOf(period(1), period(2, { start_date: '2026-01-01' }), peak)).toBe(4);
  });

  it('takes no check date from a later price', () => {
    const prices = [listing('', 1, 2), { ...listing('', 3, 4), constraint: { start_date: '2026-07-01' } }];
    const offerIf = (prices_checked) =>
      offersIn(seller('groq', { id: 'qwen3-8b', prices, prices_checked }))['qwen3-8b'].groq;
    expect([offerIf('2026-06-15').checked, offerIf('2026-07-15').checked]).toEqual(['2026-06-15', undefined]);
  });
});
