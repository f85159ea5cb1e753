import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { readLink } from '@/lib/link/read-link';
import { BASE_SCENARIO, BASE_SURROUNDINGS, DICTIONARY } from '@/lib/link/version-1';
import { planOf } from '../support/plans';
import GOLDEN from './golden-links.json';

// These links are in posts and mailboxes. If one fails, add a migration; never change the link.

it.each(GOLDEN)('a link to $name opens', ({ link, scenario, pinned = null }) => {
  expect(readLink(link)).toMatchObject({ scenario, pinned, isFromOlderMethod: /s=(long#)?[12]\./.test(link) });
});

// These rest on curves that new benchmark data cannot displace.
it.each(GOLDEN.filter(({ monthlyUsd }) => monthlyUsd))('a link to $name keeps its bill', ({ link, monthlyUsd }) => {
  expect(planOf(readLink(link).scenario).verdict.option.bill.totalUsd).toBeCloseTo(monthlyUsd, 0);
});

it('the base and the dictionary of version 1 are as they were released', () => {
  const hash = createHash('sha256').update(JSON.stringify([BASE_SCENARIO, BASE_SURROUNDINGS, DICTIONARY]));
  expect(hash.digest('hex').slice(0, 16)).toBe('4156ac014138e464');
});

it('a link from before speculation and offload were the default keeps them off', () => {
  expect(readLink(GOLDEN[0].link).scenario.allow).toMatchObject({ speculativeCurves: false, cpuOffload: false });
});
