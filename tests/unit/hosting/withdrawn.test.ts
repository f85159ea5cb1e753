import { expect, it, vi } from 'vitest';
import { answerFor } from '@/lib/api/answer';
import { checkDateOf, hostedOfferOf, withdrawnProviderOf } from '@/lib/cost/hosted-price';
import { parseScenario } from '@/lib/scenario/parse';
import { planOf } from '../../support/plans';

vi.mock('@/data/hosted-prices.json', () => ({
  default: {
    date: '2026-10-15',
    source: { name: 'a feed' },
    providers: { groq: 'Groq', nebius: 'Nebius', together: 'Together AI' },
    offers: {
      'gpt-oss-20b': { groq: { input: 1, output: 2, checked: '2026-09-01' }, nebius: { input: 2, output: 3 } },
    },
  },
}));

const scenarioWith = (prices) => parseScenario({ model: 'gpt-oss-20b', prices });
const carried = (provider) => ({ date: '2026-01-01', model: 'gpt-oss-20b', provider, input: 0.05, output: 0.2 });

it.each([
  ['nothing', {}, null],
  ['a live provider', { hostedProvider: 'groq' }, null],
  ['an old price of a live offer', { listedHosted: carried('groq') }, null],
  ['a provider that withdrew', { hostedProvider: 'together' }, 'together'],
  ['the price of a withdrawn offer', { listedHosted: carried('together') }, 'together'],
  ['a quote of its own', { hostedProvider: 'together', hostedUsdPerMillion: { input: 1, output: 1 } }, null],
])('a scenario that names %s', (_name, prices, withdrawn) => {
  expect(withdrawnProviderOf(scenarioWith(prices))).toBe(withdrawn);
});

it.each([
  [{ hostedProvider: 'groq' }, '2026-09-01'],
  [{ hostedProvider: 'nebius' }, null],
  [{ listedHosted: carried('groq') }, null],
])('gives a check date only to the price that was checked: %j', (prices, date) => {
  expect(checkDateOf(hostedOfferOf(scenarioWith(prices)))).toBe(date);
});

it('opens a link to a withdrawn offer with a notice, and does not recommend it', () => {
  const answer = answerFor(
    planOf({ model: 'gpt-oss-20b', gpus: ['h200'], prices: { listedHosted: carried('together') } }),
  );
  expect(answer.hosted).toMatchObject({ provider: 'together', ruledOutBy: 'withdrawn', isCheaper: null });
  expect(answer.notices).toEqual([expect.stringContaining('Together AI has withdrawn')]);
  expect(answer.verdict.reasons).toContain(answer.notices[0]);
});
