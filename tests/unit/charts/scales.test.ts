import { expect, it } from 'vitest';
import { figureOn } from '@/components/charts/axes';
import { rangeOf, stopsOf } from '@/components/charts/scales';

const LINEAR = { title: '', format: String };
const LOG = { ...LINEAR, isLog: true };
const line = (points, look = {}) => ({ name: '', colour: '', points: points.map(([x, y]) => ({ x, y })), ...look });

it.each([
  [LOG, [4, 64], [5, 10, 20, 50]],
  [LOG, [0, 1, 5000], [1, 10, 100, 1000]],
  [LINEAR, [900, 2900], [0, 1000, 2000, 3000]],
  [{ ...LINEAR, shownPerUnit: 0.5 }, [5800], [0, 2000, 4000, 6000]],
  [{ ...LINEAR, isWhole: true }, [2], [0, 1, 2]],
])('ticks are round as they are shown (%#)', (axis, values, ticks) => {
  expect(rangeOf(axis, values, true).ticks).toEqual(ticks);
});

it('reads each line as it is drawn, and never between or past measured points', () => {
  const ends = [
    [1, 10],
    [4, 40],
  ];
  const series = [line(ends), line(ends, { isStepped: true }), line(ends, { hasDots: true }), line([[1, 5]])];
  expect(stopsOf({ series, x: { ...LINEAR, guide: { at: 2 } }, y: LINEAR })).toEqual([
    { x: 1, heights: [10, 10, 10, 5] },
    { x: 2, heights: [20, 10, null, null] },
    { x: 4, heights: [40, 40, 40, null] },
  ]);
});

it('reads out an estimate to two digits, and a measurement whole', () => {
  expect(figureOn(LINEAR, 18_275, line([], { isDashed: true }))).toBe('≈18000');
  expect(figureOn(LINEAR, 18_275, line([]))).toBe('18275');
});
