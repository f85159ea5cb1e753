import { expect, it } from 'vitest';
import { crossoversOf, stretchesOf, volumeAxis } from '@/lib/analysis/search';
import { engineById } from '@/lib/catalog/catalog';
import { changeEffortOf, usageOf } from '@/lib/cost/bill';
import { Staircase } from '@/lib/cost/staircase';
import { parseScenario } from '@/lib/scenario/parse';

const scenario = parseScenario({ operations: { modelChangesPerMonth: 30 } });
const change = changeEffortOf(engineById('vllm'), scenario);

/** Set-ups of as many speeds as there are of them. */
const staircaseOf = (count, priceAt) =>
  new Staircase(
    Array.from({ length: count }, (_, index) => {
      const capacityTokPerS = 100 * 100 ** (index / count);
      const packing = { gpusPerReplica: 1, gpusPerMachine: 1 };
      return { replica: { ...packing, capacityTokPerS, usdPerGpuHour: priceAt(capacityTokPerS), change } };
    }),
    usageOf(scenario),
  );

it.each([
  ['nearly free', () => 0.001],
  ['equally cheap per token', (tokPerS) => tokPerS / 1000],
  ['equally dear per token', (tokPerS) => tokPerS / 10],
])('bounds its work on 1,000 set-ups that are %s', (_, priceAt) => {
  const staircase = staircaseOf(1000, priceAt);
  let probes = 0;
  stretchesOf(volumeAxis(staircase), () => void probes++);
  // Each set-up alone has a hundred steps of over 1%.
  expect(probes).toBeLessThan(1500);
});

it('finds where the bill passes a limit, although it skips the steps among ties', () => {
  const staircase = staircaseOf(300, () => 0.001);
  const limitUsd = 1.5 * staircase.usdAt(1);
  const { first } = crossoversOf([staircase], (volume) => staircase.usdAt(volume) > limitUsd);
  expect(staircase.usdAt(first)).toBeGreaterThan(limitUsd);
  expect(staircase.usdAt(first * (1 - 1e-8))).toBeLessThanOrEqual(limitUsd);
});
