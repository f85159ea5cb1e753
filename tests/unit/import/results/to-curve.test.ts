import { expect, test } from 'vitest';
import { groupRuns, guessedSweeps } from '@/lib/import/results/group-runs';
import { describeJoin, joinCurves } from '@/lib/import/results/join-curves';
import { readResults } from '@/lib/import/results/read-results';
import { draftCurve, factsOf, missingFacts, toCurve } from '@/lib/import/results/to-curve';
import { withImportedCurves } from '@/lib/import/results/to-scenario';
import { linkTo } from '@/lib/link/link';
import { readLink } from '@/lib/link/read-link';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { withOwnCurves } from '@/lib/scenario/edit';
import { fixture } from '../support';

const ANSWERS = { model: 'llama-3.3-70b', engine: 'vllm', gpu: 'h200', gpus: 1, precision: 'fp8' };

const vllm = (concurrency, changes = {}) =>
  `${JSON.stringify({ ...JSON.parse(fixture('vllm.json')), max_concurrency: concurrency, mean_tpot_ms: null, ...changes })}\n`;
const sweepsOf = (...files) =>
  groupRuns(files.flatMap(([file, text]) => readResults(text).runs.map((run) => ({ ...run, file }))));
const loadsOf = (...files) => sweepsOf(...files).map((sweep) => sweep.map((run) => run.concurrency));
const curveOf = (text, answers = ANSWERS) => {
  const [sweep] = sweepsOf(['/home/me/run.json', text]);
  return toCurve(sweep, { ...factsOf(sweep), ...answers });
};

test('says when only the order of the files told two sweeps apart', () => {
  const doubtsOf = (...names) => {
    const sweeps = sweepsOf(...names.map((name, index) => [name, vllm(index < 2 ? 1 : 8)]));
    return sweeps.map((sweep) => guessedSweeps(sweeps).has(sweep));
  };
  expect(doubtsOf('run1.json', 'run2.json', 'run3.json', 'run4.json')).toEqual([true, true]);
  expect(doubtsOf('a1.json', 'b1.json', 'a8.json', 'b8.json')).toEqual([false, false]);
  expect(doubtsOf('run1.json', 'run2.json')).toEqual([false, false]);
});

test('makes one sweep of a file for each load, and keeps other names and hardware apart', () => {
  const files = [
    ['a-h100-c1.json', vllm(1)],
    ['b-h100-c4.json', vllm(4)],
    ['a-h100-c8.json', vllm(8)],
    ['a-h200-c16.json', vllm(16)],
  ];
  expect(loadsOf(...files)).toEqual([[1, 8], [4], [16]]);
});

test('starts another sweep when a load comes again', () => {
  expect(loadsOf(['all.json', [1, 8, 1, 8, 32].map((load) => vllm(load)).join('')])).toEqual([
    [1, 8],
    [1, 8, 32],
  ]);
});

test('keeps shapes apart and leaves out a run with many failures', () => {
  const text = vllm(1) + vllm(2, { total_input_tokens: 160_000 }) + vllm(4, { failed: 40 }) + vllm(8);
  expect(loadsOf(['all.json', text])).toEqual([[1, 8], [2]]);
});

test('asks only for what the file lacks', () => {
  const missing = (name) => missingFacts(factsOf(sweepsOf([name, fixture(name)])[0]));
  expect(missing('vllm.json')).toEqual(['engine', 'gpu', 'gpus']);
  expect(missing('trtllm.json')).toEqual([]);
});

test('a curve holds figures and ids alone', () => {
  expect(curveOf(vllm(8))).toEqual({
    ...ANSWERS,
    origin: 'imported',
    label: 'vllm bench serve',
    date: '2026-03-12',
    inputTokens: 1000,
    outputTokens: 500,
    sharedPrefixShare: 0,
    speculative: false,
    points: [{ concurrency: 8, outputTokPerS: 400, ttftMs: { mean: 210, p50: 200, p99: 350 } }],
  });
  expect(curveOf(fixture('probe.json'))).toMatchObject({ origin: 'probed', sharedPrefixShare: 0.25 });
});

test("takes the hardware from a probe's own curve, and the load that the probe held", () => {
  const curve = { model: 'qwen3-32b', gpu: 'h100-sxm', gpus: 2, precision: 'bf16' };
  const text = JSON.stringify({ ...JSON.parse(fixture('probe.json').replace('7.9', '5.5')), curve });
  expect(curveOf(text, {})).toMatchObject({ ...curve, engine: 'sglang', points: [{ concurrency: 5.5 }] });
});

test('a curve travels in a link', () => {
  const curve = curveOf(vllm(1) + vllm(8));
  expect(readLink(linkTo(withOwnCurves(DEFAULT_SCENARIO, [curve]))).scenario.curves).toEqual([curve]);
});

test('uses the real load where a request rate kept the server below its cap', () => {
  // 0.8 requests a second, each 10 s long.
  expect(curveOf(vllm(64, { request_rate: 0.8, mean_e2el_ms: 10_000 })).points[0].concurrency).toBe(8);
});

const joinedOf = (...files) =>
  joinCurves(sweepsOf(...files).map((sweep) => ({ sweeps: [sweep], curve: draftCurve(sweep, ANSWERS).curve })));

test('joins the sweeps of two files, and says so', () => {
  const [joined, ...others] = joinedOf(['high.json', vllm(8)], ['low.json', vllm(1)]);
  expect(joined.curve.points.map((point) => point.concurrency)).toEqual([1, 8]);
  expect(describeJoin(joined)).toContain('high.json and low.json are joined');
  expect(others).toEqual([]);
});

const table = (row) => `TP,ISL,OSL,Users,Output tok/s\n${row}\n`;

test.each([
  [
    'a load that comes twice',
    [
      ['a.json', vllm(8)],
      ['b.json', vllm(8)],
    ],
  ],
  ['two tables of one file', [['a.csv', table('1,900,90,1,50') + table('1,900,90,8,300')]]],
  [
    'two tensor-parallel sizes',
    [
      ['a.csv', table('1,900,90,1,50')],
      ['b.csv', table('2,900,90,8,300')],
    ],
  ],
])('does not join %s', (_, files) => expect(joinedOf(...files).map(describeJoin)).toEqual([null, null]));

test('doubts a GPU count that the tensor-parallel size contradicts', () => {
  const [sweep] = sweepsOf(['a.csv', table('4,900,90,1,50')]);
  expect(draftCurve(sweep, { gpus: 1 }).doubt).toContain('size of 4, but are priced on 1 GPU');
  expect(draftCurve(sweep, { gpus: 4 }).doubt).toBeNull();
});

test('the same runs under another GPU replace the earlier curve', () => {
  const [wrong, other, right] = [curveOf(vllm(8)), curveOf(vllm(4)), curveOf(vllm(8), { ...ANSWERS, gpu: 'b200' })];
  const before = withImportedCurves(DEFAULT_SCENARIO, [wrong, other]);
  expect(withImportedCurves(before, [right]).curves).toEqual([other, right]);
});

test("keeps a probe's p90", () => {
  const text = fixture('probe.json').replace('"ttftP95Ms"', '"ttftP90Ms": 270, "ttftP95Ms"');
  expect(curveOf(text).points[0].ttftMs.p90).toBe(270);
});

test('10 requests of 1,000 tokens and 10 cut off at 500, in 60 s, are 250 tok/s', () => {
  const report = JSON.parse(fixture('guidellm.json'));
  Object.assign(report.benchmarks[0].metrics, {
    request_totals: { successful: 10, errored: 0, incomplete: 10 },
    output_tokens_per_second: { successful: { mean: 10_000 / 60 }, total: { mean: 15_000 / 60 } },
  });
  expect(curveOf(JSON.stringify(report)).points[0].outputTokPerS).toBe(250);
});

test('8,000 tok/s in and 1,000 out at $3.60 an hour cost $1.00 a million output tokens', () => {
  const figures = {
    total_input_tokens: 800_000,
    total_output_tokens: 100_000,
    output_throughput: 1000,
    total_token_throughput: 9000,
  };
  const [{ outputTokPerS }] = curveOf(vllm(8, figures)).points;
  expect((3.6 / (outputTokPerS * 3600)) * 1e6).toBeCloseTo(1);
});

test.each([
  ['a table', 'Concurrency,ISL,OSL,GPUs,Output tok/s,Output tok/s per GPU\n256,1000,500,8,8000,2000'],
  [
    "SGLang's server arguments",
    JSON.stringify({
      completed: 1600,
      max_concurrency: 256,
      total_input_tokens: 1.6e6,
      total_output_tokens: 8e5,
      total_output_tokens_retokenized: 8e5,
      output_throughput: 8000,
      server_info: { prefill: [{ tp_size: 2 }, { tp_size: 2 }], decode: [{ tp_size: 4 }] },
    }),
  ],
])('8,000 tok/s on 4 prefill and 4 decode GPUs are 1,000 a GPU, in %s', (_, text) => {
  const { gpus: _unasked, ...answers } = ANSWERS;
  const { points, gpus } = curveOf(text, answers);
  expect(points[0].outputTokPerS / gpus).toBe(1000);
});
