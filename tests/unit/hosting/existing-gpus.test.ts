import { expect, it } from 'vitest';
import { capacityOfExisting } from '@/lib/analysis/existing-gpus';
import { reportPlan } from '@/lib/api/report';
import { describeExisting } from '@/lib/wording/existing-gpus';
import { ARTICLE, FIRST, ownCurve, planOf, volume } from '../../support/plans';

const having = (gpu, count) => ({ engines: ['vllm'], fleet: { existing: { gpu, count } } });

it("says what they serve in the user's unit, and how many more to get", () => {
  // Two cards of 1,850 tokens/s carry 1,248,750 requests of 256 tokens a day.
  const plan = planOf(ARTICLE, having('h100-sxm', 2), { traffic: { requestsPerDay: 3e6 } });
  expect(reportPlan(plan).existingGpus).toMatchObject([
    { serves: { unit: 'requestsPerDay', amount: expect.closeTo(1_248_750) }, gpusShort: 3, best: { replicas: 2 } },
  ]);
  expect(describeExisting(plan)).toEqual([
    'With vLLM, your 2 × H100 SXM can serve 1.24M requests per day. Your traffic needs 5: get 3 more GPUs.',
  ]);
});

it('is short by what the best layout needs, not the one that fits today', () => {
  // 2,854 tok/s with headroom: 10 single cards of 300, or one replica of four.
  const curves = [ownCurve('vllm', [[8, 300, 100]]), ownCurve('vllm', [[64, 3000, 100]], { gpus: 4 })];
  const [vllm] = capacityOfExisting(planOf(FIRST, { curves }), { gpu: 'h200', count: 1 });
  expect(vllm.gpusShort).toBe(3);
});

it('counts what the traffic needs where not even one replica fits', () => {
  const deepseek = [{ model: 'deepseek-r1', gpus: ['h200'] }, volume(3e10)];
  const plan = planOf(...deepseek, having('h200', 2));
  const needed = Math.min(...plan.options.map(({ replicas, server }) => replicas * server.gpusPerReplica));
  expect(needed).toBeGreaterThan(8);
  expect(reportPlan(plan).existingGpus).toMatchObject([{ best: null, serves: { amount: 0 }, gpusShort: needed - 2 }]);
});

it('never says that a card which works serves no request', () => {
  const plan = planOf(FIRST, having('h200', 1), { curves: [ownCurve('vllm', [[1, 40, 100]])] });
  expect(reportPlan(plan).existingGpus[0].best.concurrentUsers).toBe(1);
});

it('says why where no number of them would do', () => {
  const plan = planOf(having('l4', 2), { target: { tokPerSPerUser: 5000 } });
  expect(reportPlan(plan).existingGpus).toMatchObject([
    { gpusShort: null, reason: expect.stringMatching(/^More of them would not help\. \w/) },
  ]);
});
