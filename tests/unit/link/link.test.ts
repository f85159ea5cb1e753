import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withFrozenPrices } from '@/lib/cost/frozen-prices';
import { extrasIn, isLink, LinkError } from '@/lib/link/address';
import { newerDataNotice } from '@/lib/link/benchmarks-date';
import { compress, MAX_INFLATED_BYTES } from '@/lib/link/compress';
import { pack, unpack } from '@/lib/link/contents';
import { linkTo } from '@/lib/link/link';
import { LINK_VERSION } from '@/lib/link/migrations';
import { readLink } from '@/lib/link/read-link';
import { formatToken, MAX_TOKEN_LENGTH } from '@/lib/link/token';
import { parseScenario } from '@/lib/scenario/parse';
import { FIRST_SCENARIO, PRESETS } from '@/lib/scenario/presets';
import { openingFor, tokenOf } from '@/server/open-link';
import { ownCurve } from '../../support/plans';
import { anyScenario, LARGEST_SCENARIO, unroundedCurves } from '../../support/scenarios';

const ORIGIN = 'https://tokenbill.example.com';
const LINK = linkTo(FIRST_SCENARIO);
const holding = (text, version = LINK_VERSION) => `/?s=${formatToken({ version, body: compress(text) })}`;

function faultOf(link) {
  try {
    readLink(link);
    return null;
  } catch (error) {
    expect(error).toBeInstanceOf(LinkError);
    return error;
  }
}

describe('a round trip', () => {
  it('keeps any scenario, and any pinned one', () => {
    fc.assert(
      fc.property(anyScenario, fc.option(anyScenario), (scenario, pinned) => {
        const link = linkTo(scenario, pinned);
        const opened = readLink(ORIGIN + link);
        expect(opened.scenario).toEqual(withFrozenPrices(scenario));
        expect(opened.pinned).toEqual(pinned && withFrozenPrices(pinned));
        expect(linkTo(opened.scenario, opened.pinned)).toBe(link);
        expect(link).toMatch(/^\/\?s=[\w.#-]+[a-z\d]$/);
      }),
      { numRuns: 100 },
    );
  });

  it('keeps the largest scenario against itself, in the fragment', () => {
    const link = linkTo(LARGEST_SCENARIO, LARGEST_SCENARIO);
    expect(link).toMatch(/^\/\?s=long#3\./);
    expect(readLink(link).pinned.curves).toEqual(LARGEST_SCENARIO.curves);
  });

  it.each([
    ['a full stop', (link) => `${link}.`],
    ['brackets', (link) => `(<${link}>)`],
    ['tracking parameters', (link) => `${link.replace('?', '?utm_source=x&')}&fbclid=abc#top`],
    ['an HTML entity', (link) => link.replace('?', '?theme=dark&amp;')],
    ['a quoted, wrapped mail', (link) => link.replace(/.{20}/g, '$&\r\n> ')],
    ['an encoded equals sign', (link) => link.replace('=', '%3D')],
    ['an encoded entity', (link) => link.replace('?', '?tab=a%26amp%3B')],
    ['a space before its name', (link) => link.replace('?', '?%20')],
    ['a capital S', (link) => link.replace('?s', '?S')],
    ['a lost name', (link) => link.replace('s=', '')],
    ['a lost ampersand', (link) => link.replace('?', '?theme=dark%20')],
    ["Markdown's escapes", (link) => link.replace(/[_.-]/g, '\\$&')],
    ['a redirector', (link) => `https://safe.example/?url=${encodeURIComponent(link)}&data=1`],
  ])('survives %s', async (_name, mangle) => {
    const link = mangle(ORIGIN + LINK);
    expect(isLink(link)).toBe(true);
    expect(readLink(link)).toEqual(readLink(LINK));
    const searchParams = Object.fromEntries(new URLSearchParams(link.slice(link.indexOf('?')).split('#')[0]));
    expect(openingFor(await tokenOf(searchParams)).link).toMatchObject(readLink(LINK));
  });

  it('is not seen in the parameters of others', async () => {
    expect(await tokenOf({ tab: 'models', _ga: '2.92345.12345678901234567', utm_campaign: '1.20.launch' })).toBeNull();
  });

  it('is rewritten with the other parameters, and without a mangled copy of itself', () => {
    const token = LINK.split('=')[1];
    for (const name of ['s=', 'S=', 'amp;s=', 's%3D', '%20s=', ''])
      expect(extrasIn(`?tab=models&${name}${token}`)).toEqual({ tab: 'models' });
  });
});

describe('length', () => {
  it.each(PRESETS)('$name fits in 300 characters, on any GPU too', ({ scenario }) => {
    expect((ORIGIN + linkTo(scenario)).length).toBeLessThan(300);
    expect((ORIGIN + linkTo({ ...scenario, gpus: null })).length).toBeLessThan(300);
  });

  it('three typed curves of eight points fit in 2,000', () => {
    const rows = (n) => [1, 2, 4, 8, 16, 32, 64, 128].map((c) => [c, 61.37 * c ** 0.8 + n, 83.1 + c * (7.3 + n)]);
    const curves = ['vllm', 'sglang', 'trtllm'].map((engine, n) => ownCurve(engine, rows(n)));
    expect((ORIGIN + linkTo(parseScenario({ curves }))).length).toBeLessThan(2000);
  });

  it('so do three measured ones, with five TTFT statistics to four digits', () => {
    const rounded = (_key, value) => (typeof value === 'number' ? Number(value.toPrecision(4)) : value);
    const curves = JSON.parse(JSON.stringify(unroundedCurves(3, 8), rounded));
    expect((ORIGIN + linkTo(parseScenario({ curves }))).length).toBeLessThan(2000);
  });
});

describe('a bad link', () => {
  it('is called cut wherever it is cut', () => {
    for (let end = '/?s'.length; end < LINK.length; end++) expect(faultOf(LINK.slice(0, end))?.fault).toBe('cut');
    expect(faultOf('/?s=long').fault).toBe('cut');
    expect(faultOf(LINK.slice(0, -5)).message).toContain('cut short: 5 of its characters');
  });

  it('is refused after any damage, or else opens as it was sent', () => {
    const edit = fc.record({ at: fc.nat(), removed: fc.nat(3), added: fc.string({ maxLength: 3 }) });
    let refused = 0;
    fc.assert(
      fc.property(anyScenario, fc.array(edit, { minLength: 1, maxLength: 3 }), (scenario, edits) => {
        const link = linkTo(scenario);
        const damaged = edits.reduce((text, { at, removed, added }) => {
          const start = at % text.length;
          return text.slice(0, start) + added + text.slice(start + removed);
        }, link);
        if (faultOf(damaged)) refused++;
        else expect(readLink(damaged)).toEqual(readLink(link));
      }),
      { numRuns: 500 },
    );
    expect(refused).toBeGreaterThan(400);
  });

  it('is refused when its checksum is right and its contents are anything else', () => {
    const body = fc.base64String({ minLength: 4 }).map((text) => text.replace(/[+/=]/g, '_'));
    const rubbish = fc.oneof(
      fc.json().map((text) => holding(text)),
      body.map((text) => `/?s=${formatToken({ version: 1, body: text })}`),
    );
    fc.assert(fc.property(rubbish, (link) => faultOf(link)?.fault === 'damaged'));
  });

  it.each([
    ['has no parameter', `${ORIGIN}/`, 'empty', 'holds no scenario'],
    ['has a changed character', LINK.replace(/.(?=.{12}$)/, '~'), 'damaged', 'characters were changed'],
    ['is too long', `/?s=1.9.${'a'.repeat(MAX_TOKEN_LENGTH)}`, 'oversized', '500,000 characters'],
    ['inflates too far', holding(`{"scenario":{}${' '.repeat(MAX_INFLATED_BYTES)}}`), 'oversized', '1 MB'],
    ['is of a later format', holding('{}', LINK_VERSION + 1), 'too-new', 'newer release'],
    ['names a later model', holding('{"scenario":{"model":"llama-9"}}'), 'invalid', 'unknown model "llama-9"'],
    ['has a bad pinned half', holding('{"scenario":{},"pinned":{"gpus":[]}}'), 'invalid', 'at least one GPU'],
    ['sets a prototype', holding('{"scenario":{"traffic":{"__proto__":{"x":1},"y":1}}}'), 'invalid', 'unknown field'],
  ])('names the cause when it %s', (_name, link, fault, cause) => {
    expect(faultOf(link)).toMatchObject({ fault, message: expect.stringContaining(cause) });
  });
});

it('has no place for a key or an endpoint', () => {
  for (const secret of [{ apiKey: 'sk-1' }, { url: 'http://gpu.example/v1' }]) {
    expect(() => parseScenario(secret)).toThrow('unknown field');
    expect(() => parseScenario({ curves: [ownCurve('vllm', [[1, 50]], secret)] })).toThrow('unknown field');
  }
});

describe('migrations', () => {
  const ofScenarios = (change) => (contents) => ({
    ...contents,
    scenario: change(contents.scenario),
    pinned: contents.pinned && change(contents.pinned),
  });
  const migrations = [
    ofScenarios(({ precision, ...rest }) => ({ ...rest, format: precision })),
    ofScenarios((scenario) => ({ ...scenario, format: { weights: scenario.format } })),
  ];
  const opened = unpack({ scenario: { precision: 'bf16' }, pinned: { gpus: ['h200'] } }, 1, migrations);

  it('bring an old link up to date, with the defaults of its day', () => {
    expect([opened.scenario.format, opened.pinned.format]).toEqual([{ weights: 'bf16' }, { weights: 'fp8' }]);
    expect(unpack({ scenario: { format: 'fp4' } }, 2, migrations).scenario.format).toEqual({ weights: 'fp4' });
  });

  it('leave no removed field in a new link', () => {
    expect(pack(opened, migrations)).toEqual({ scenario: { format: { weights: 'bf16' } }, pinned: { gpus: ['h200'] } });
    expect(unpack(pack(opened, migrations), 3, migrations)).toEqual(opened);
    expect(opened.scenario).not.toHaveProperty('precision');
  });

  // A field that fails here would take whatever default a later release has. Add a migration that sets it.
  it('give an old link every field that has a default', () => {
    const { scenario } = unpack({ scenario: { traffic: { requestsPerDay: 1 } } }, 1);
    expect(parseScenario(scenario)).toEqual(scenario);
  });
});

describe('the date of the benchmark data', () => {
  it('is in every link, and an older one gets a notice', () => {
    expect(newerDataNotice(readLink(LINK).benchmarksDate)).toBeNull();
    const older = readLink(holding('{"benchmarksDate":"2026-01-01","scenario":{}}'));
    expect(newerDataNotice(older.benchmarksDate)).toContain('is newer than this link');
  });
});
