import { expect, it } from 'vitest';
import agentRuns from '@/data/agent-runs.json';
import stored from '@/data/benchmarks-summary.json';
import { summaryOf } from '@/scripts/benchmarks/summary';
import { allCurves } from '@/server/benchmarks';

// If this fails, run: npm run refresh-benchmarks -- --no-feed
it('dates and summarises the benchmark data as it is now', () => {
  expect(stored).toMatchObject(summaryOf(allCurves(), agentRuns));
});
