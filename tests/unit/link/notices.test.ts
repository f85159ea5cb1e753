import { expect, it } from 'vitest';
import { noticesFor, requestInLink } from '@/lib/api/request';
import { linkTo } from '@/lib/link/link';
import { FIRST, MEASURED, planOf } from '../../support/plans';

function noticesOf(scenario, isFromOlderMethod) {
  const request = requestInLink(linkTo(planOf(scenario).scenario));
  return noticesFor({ ...request, link: { ...request.link, isFromOlderMethod } }, planOf(request.scenario));
}

it('says that the method changed, unless the bill cannot have moved', () => {
  expect(noticesOf(FIRST, true)).toEqual([expect.stringContaining('The method has changed')]);
  expect([noticesOf(MEASURED, true), noticesOf(FIRST, false)]).toEqual([[], []]);
});
