import { readFileSync } from 'node:fs';
import { beforeAll, expect, it, vi } from 'vitest';
import { answerFor } from '@/lib/api/answer';
import { readLink } from '@/lib/link/read-link';
import { fieldsIn } from '@/lib/scenario/field-kinds';
import { curvesOfModel } from '@/server/benchmarks';
import { ARTICLE, planOf } from '../../support/plans';

const scaled = (value, isScaled) =>
  JSON.parse(JSON.stringify(value), (key, item) => (typeof item === 'number' && isScaled(key) ? item * 1.5 : item));

function mockData(name, isScaled, change = (data) => data) {
  const data = JSON.parse(readFileSync(`tests/frozen/data/${name}.json`, 'utf8'));
  vi.doMock(`@/data/${name}.json`, () => ({ default: change(scaled(data, isScaled)) }));
}

function mockDefaults() {
  vi.doMock('@/lib/scenario/fields', async (original) => {
    const declared = await original();
    for (const [path, field] of fieldsIn(declared.FIELDS)) {
      if (field.kind === 'number' && field.default && !/gpusPer|minR/.test(path)) field.default *= 1.5;
    }
    return declared;
  });
}

/** The library as it would be with every default, list price and effort half as large again. */
let later;
beforeAll(async () => {
  vi.resetModules();
  const newOffer = { provider: 'newcomer', gpu: 'mi355x', billing: 'on-demand', usdPerGpuHour: 0.1 };
  mockData(
    'gpu-prices',
    (key) => key === 'usdPerGpuHour',
    (list) => ({ ...list, date: '2027-06-01', offers: [...list.offers, newOffer] }),
  );
  for (const name of ['engines', 'hosted-prices', 'ownership']) mockData(name, () => true);
  mockDefaults();
  later = await import('@/lib/index');
});

const figuresOf = ({ link, scenario, ...figures }) => figures;

it.each([
  ['every default', {}],
  ['a provider', { gpus: ['h100-sxm', 'h200'], prices: { provider: 'aws' } }],
  ['owned servers', { ownership: { isChosen: true } }],
  ['some efforts of its own', ARTICLE],
])('a link with %s gives the same answer in a later release', (_name, input) => {
  const sent = answerFor(planOf(input));
  const opened = later.plan(later.readLink(sent.link).scenario, curvesOfModel);
  expect(figuresOf(opened)).toEqual(figuresOf(sent));
  // So does the link that the later release makes of it, in either release.
  expect(figuresOf(later.plan(later.readLink(opened.link).scenario, curvesOfModel))).toEqual(figuresOf(sent));
  expect(figuresOf(answerFor(planOf(readLink(opened.link).scenario)))).toEqual(figuresOf(sent));
  // Without the link, the later release does answer otherwise.
  expect(later.plan(input, curvesOfModel).verdict.option.monthlyUsd).not.toEqual(sent.verdict.option.monthlyUsd);
});
