import { expect, it } from 'vitest';
import { viewOf } from '@/components/benchmarks/view';
import { settingsIn } from '@/lib/link/address';
import { curvesOfModel } from '@/server/benchmarks';

it('looks for a concurrency in every curve, listed or not', () => {
  const [curve] = curvesOfModel('llama-3.3-70b');
  const busy = { ...curve, points: [{ ...curve.points[0], concurrency: 9000 }] };
  const view = viewOf([...Array(30).fill(curve), busy], [['engine', '']], { from: 8000, to: null });
  expect([view.matches, view.curves]).toEqual([1, [busy]]);
});

it.each(['?gpu=h200&model=glm-5.1', '?gpu=h200&amp;model=glm-5.1.', '?gpu%3Dh200%26model%3Dglm-5.1),'])(
  'reads the view in %s',
  (query) => expect(Object.fromEntries(settingsIn(query))).toEqual({ gpu: 'h200', model: 'glm-5.1' }),
);
