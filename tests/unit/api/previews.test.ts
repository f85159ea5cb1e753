import { afterEach, describe, expect, it, vi } from 'vitest';
import { GET as image } from '@/app/api/v1/image/route';
import { GET as oEmbed } from '@/app/api/v1/oembed/route';
import { altTextOf, drawable, pictureTextOf } from '@/lib/link/embed/picture';
import { imageSnippet } from '@/lib/link/embed/snippets';
import { WIDGETS } from '@/lib/link/embed/widgets';
import { linkTo, tokenFor } from '@/lib/link/link';
import { titleOf } from '@/lib/wording/summary';
import { linkMetadata } from '@/server/link-metadata';
import { configuredPublicUrl } from '@/server/public-url';
import { ARTICLE, MEASURED, planOf } from '../../support/plans';
import { LARGEST_SCENARIO } from '../../support/scenarios';

const ORIGIN = 'http://tokenbill.example';
const TOKEN = tokenFor(planOf(MEASURED).scenario);
const get = (route, query) =>
  route(new Request(`${ORIGIN}/?${new URLSearchParams(query)}`, { headers: { host: 'tokenbill.example' } }));

afterEach(() => {
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
});

describe('a title', () => {
  it('is the verdict, and owns up to an estimate', () => {
    expect(titleOf(planOf(MEASURED))).toBe('Run vLLM on 2 × H200 SXM: $8,184 per month');
    expect(titleOf(planOf({ model: 'gemma-3-27b', gpus: ['mi325x'] }))).toMatch(
      /per month \(estimated, budget \$[\d,]+\)$/,
    );
  });

  it('marks a bill for owned servers', () => {
    expect(titleOf(planOf(MEASURED, { ownership: { isChosen: true } }))).toMatch(/per month \(owned servers\)$/);
  });

  it('has no figures for a link that the server cannot read', () => {
    for (const token of [TOKEN.slice(0, -1), 'long']) {
      expect(JSON.stringify(linkMetadata(new URL(ORIGIN), token))).not.toMatch(/\$|\?s=|oembed/);
    }
  });
});

describe('the picture', () => {
  it('is drawn with no request, whatever the name and currency', async () => {
    const requests = [];
    const { fetch } = globalThis;
    vi.stubGlobal('fetch', (url) =>
      String(url).startsWith('data:') ? fetch(url) : Promise.reject(requests.push(url)),
    );
    const kept = [...new Set(drawable(String.fromCodePoint(...Array(0xd800).keys())))].join('');
    const names = [...kept.match(/.{1,28}/g), '模型 🦙 नमूना ©️ 1️⃣'];
    for (const [index, name] of names.entries()) {
      const currency = { code: ['INR', 'KRW', 'XOF', 'EUR'][index % 4], perUsd: 2 };
      const response = await get(image, { s: tokenFor(planOf(MEASURED, { fineTune: { name }, currency }).scenario) });
      const png = Buffer.from(await response.arrayBuffer());
      expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(['PNG', 1200, 630]);
    }
    expect(requests).toEqual([]);
  });

  it('names a currency that it has no sign for', () => {
    const { figures } = pictureTextOf(planOf(MEASURED, { currency: { code: 'INR', perUsd: 1 } }), WIDGETS[0]);
    expect(drawable(figures[0].value)).toBe('INR 8,184');
  });

  it('gives the figure to budget beside an estimate, and none beside a measurement', () => {
    expect(altTextOf(planOf({ model: 'gemma-3-27b', gpus: ['mi325x'] }), WIDGETS[0])).toMatch(/budget \$[\d,]+/);
    expect(altTextOf(planOf(MEASURED), WIDGETS[0])).not.toContain('budget');
  });

  it('carries the warning and the source of its figures', () => {
    const { status, isWarning, source } = pictureTextOf(planOf(ARTICLE), WIDGETS[0]);
    expect([status, isWarning]).toEqual(['Measured · rented GPUs · implausibly fast run', true]);
    expect(source).toMatch(/^Tokenbill · Spheron, .*2026$/);
  });

  it('differs for each widget, and is the one that the widget unfurls with', () => {
    expect(new Set(WIDGETS.map((widget) => JSON.stringify(pictureTextOf(planOf(MEASURED), widget)))).size).toBe(4);
    expect(new Set(WIDGETS.map((widget) => altTextOf(planOf(MEASURED), widget))).size).toBe(4);
    const { images } = linkMetadata(new URL('/embed/compare', ORIGIN), TOKEN).openGraph;
    expect(images[0].url).toBe(`${ORIGIN}/api/v1/image?widget=compare&s=${TOKEN}`);
  });

  it('cuts no name: a long one gives way to what it is', () => {
    const { subject } = pictureTextOf(planOf(MEASURED, { fineTune: { name: 'w'.repeat(60) } }), WIDGETS[0]);
    expect(subject[0]).toBe('Fine-tune (Llama 3.3 70B), FP8');
  });

  it('is drawn once for a crowd, and others are told when to come back', async () => {
    const crowd = Array.from({ length: 50 }, () => get(image, { S: TOKEN }));
    const others = Array.from({ length: 20 }, (_, n) => get(image, { s: `damaged${n}` }));
    expect(new Set((await Promise.all(crowd)).map(({ status }) => status))).toEqual(new Set([200]));
    const refused = (await Promise.all(others)).filter(({ status }) => status === 503);
    // The queue holds 12, and the crowd took one place.
    expect(refused.map(({ headers }) => headers.get('retry-after'))).toEqual(Array(9).fill('3'));
    expect((await get(image, { s: 'damaged19' })).status).toBe(400);
  });

  it('is refused for a cut link', async () => {
    const response = await get(image, { s: TOKEN.slice(0, -3) });
    expect([response.status, (await response.json()).error]).toEqual([400, expect.stringContaining('cut short')]);
  });

  it('has a snippet whose text stays text, unless the link is too long', () => {
    const embed = { origin: ORIGIN, widget: WIDGETS[0], theme: 'auto', token: TOKEN };
    expect(imageSnippet(embed, '"><b>&')).toContain('alt="&quot;&gt;&lt;b&gt;&amp;"');
    expect(imageSnippet({ ...embed, token: tokenFor(LARGEST_SCENARIO) }, '')).toBeNull();
  });
});

describe('oEmbed', () => {
  it('frames a link as the cost widget', async () => {
    expect(await get(oEmbed, { url: `${ORIGIN}/?s=${TOKEN}` }).json()).toMatchObject({
      version: '1.0',
      type: 'rich',
      title: 'Run vLLM on 2 × H200 SXM: $8,184 per month',
      html: expect.stringContaining(`<iframe src="${ORIGIN}/embed/cost?s=${TOKEN}"`),
      thumbnail_url: `${ORIGIN}/api/v1/image?s=${TOKEN}`,
    });
  });

  it('keeps the widget and theme, within the size asked for', async () => {
    const url = `${ORIGIN}/embed/decision?theme=dark&s=${TOKEN}`;
    const answer = await get(oEmbed, { url, maxwidth: 320, maxheight: 300 }).json();
    expect(answer).toMatchObject({
      width: 320,
      height: 300,
      html: expect.stringContaining('/decision?theme=dark&amp;'),
    });
    expect(answer.thumbnail_url).toBeUndefined();
  });

  it('takes a long link whole', async () => {
    const { html } = await get(oEmbed, { url: ORIGIN + linkTo(LARGEST_SCENARIO) }).json();
    expect(html).toContain('/embed/cost?s=long#3.');
  });

  it.each([
    [{ url: `http://other.example/?s=${TOKEN}` }, 404],
    [{ url: `${ORIGIN}/benchmarks` }, 404],
    [{ url: `${ORIGIN}/?s=${TOKEN.slice(0, -1)}` }, 404],
    [{}, 404],
    [{ url: `${ORIGIN}/`, format: 'xml' }, 501],
  ])('refuses %j', (query, status) => {
    expect(get(oEmbed, query).status).toBe(status);
  });
});

it('takes the public address from the environment, and refuses one with a path', async () => {
  vi.stubEnv('TOKENBILL_PUBLIC_URL', 'https://Bill.example.com/');
  expect((await get(oEmbed, { url: 'https://bill.example.com/' }).json()).html).toContain(
    'src="https://bill.example.com/embed/cost?s=3.',
  );
  vi.stubEnv('TOKENBILL_PUBLIC_URL', 'https://example.com/bill');
  expect(configuredPublicUrl).toThrow('without a path');
});
