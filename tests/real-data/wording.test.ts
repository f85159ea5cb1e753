import { expect, it } from 'vitest';
import { compileTaxOf } from '@/lib/analysis/compile-tax';
import { purchaseOf } from '@/lib/analysis/purchase';
import { moneyIn } from '@/lib/base/money';
import { parseScenario } from '@/lib/scenario/parse';
import { describeCompileTax } from '@/lib/wording/compile-tax';
import { describeWays } from '@/lib/wording/hosting';
import { describeTotal } from '@/lib/wording/option';
import { planToday } from '@/server/plan-today';

const money = moneyIn(null);

it("says so where a build's own bill is far above the one that it must beat", () => {
  const traffic = { requestsPerDay: 3e6, inputTokens: 1000, outputTokens: 1000 };
  const plan = planToday(parseScenario({ model: 'deepseek-r1', traffic }));
  const { best } = plan.summaries.find(({ engine }) => engine.compiled);
  expect(describeCompileTax(compileTaxOf(plan), money)).toContain(
    `faster than vLLM. We expect a build to be slower here, and to cost ${describeTotal(best, money)}.`,
  );
});

it("names no payback month past a server's life as the end of a range", () => {
  const plan = planToday(parseScenario({ model: 'glm-4.6', traffic: { people: { count: 900, use: 'rag' } } }));
  expect(Math.max(...purchaseOf(plan).paybackMonthsAtEnds)).toBeGreaterThan(48);
  expect(describeWays(plan)[1].finding).toMatch(/pays back in month \d+ \(at one end .* not within its life\)/);
});
