import { expect, it } from 'vitest';
import rows from '@/data/backtest.json';
import cliffs from '@/data/session-cliffs.json';
import fitted from '@/data/sessions.json';
import { PLANNING } from '@/lib/performance/capacity';
import { quantileFrom } from '@/scripts/accuracy/backtest';
import { fitSessions, scoreCliffs } from '@/scripts/accuracy/sessions';

it('plans at the quantile that the backtest picks', () => expect(PLANNING.quantile).toBe(quantileFrom(rows).quantile));

it('has the fit and the scores that the agent runs give. If not: npm run scorecard', () => {
  expect([fitted, cliffs]).toEqual([fitSessions(), scoreCliffs()]);
});
