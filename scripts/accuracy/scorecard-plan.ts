import { groupBy, minBy } from '@/lib/base/collections';
import { expertCountOf } from '@/lib/catalog/layer-groups';
import { LONG_PROMPT_TOKENS } from '@/lib/performance/curve';
import type { Gap } from '@/lib/performance/ranges';
import type { Goal } from '@/lib/performance/scorecard';
import { groupsOfSeries as groups } from './fit';
import type { Series } from './series';
import {
  evenedByLab,
  type GroupTrial,
  holdOutGroups,
  holdOutPoints,
  holdOutReruns,
  isPlain,
  isTunedSweep,
  MOST_POINTS_PER_LAB,
  type Outcome,
  setupOf,
} from './trials';

export interface Trial {
  /** A trial that is named after a gap sets that gap's range. */
  id: Gap | 'point' | 'amd' | 'lab' | 'defaults';
  heldOut: string;
  method: string;
  goals?: Goal[];
  /** The hidden points were run together with the known ones, so their range leaves out the gap between two runs. */
  isWithinRun?: boolean;
  run(all: readonly Series[]): Outcome[];
}

/** Where no run of the set-up is left, the point says nothing about scaling. */
const isNotEstimated = ({ prediction }: Outcome): boolean => prediction?.evidence !== 'estimated';

const isExpertsOnAmd = ({ server: { gpu, model } }: Series): boolean =>
  gpu.vendor === 'AMD' && expertCountOf(model) > 0;

/** Hides the series of one kind, a model on a GPU at a time. */
const holdOutKind = (
  all: readonly Series[],
  isOfKind: (series: Series) => boolean,
  isScored: (series: Series) => boolean,
) =>
  holdOutGroups(all, {
    groupOf: (series) => (isOfKind(series) ? groups(series).modelOnGpu : null),
    parentOf: () => 'any',
    isScored: (series) => isOfKind(series) && isScored(series) && series.tuning !== 'defaults',
  });

/** Most agent runs have one point, so the few with several would outweigh them. */
const atHighestLoad = (outcomes: Outcome[]): Outcome[] =>
  [
    ...groupBy(outcomes, ({ series }) => `${setupOf(series)} ${series.lab} ${series.server.draftTokens}`).values(),
  ].flatMap((same) => minBy(same, ({ concurrency }) => [-concurrency]) ?? []);

/** Agent runs came months after the sweeps, on faster software, which would show as an error of the technique. */
const withoutAgents = (all: readonly Series[]) => all.filter(({ kind }) => kind !== 'agents');

const isSweep = ({ kind }: Series): boolean => kind === 'sweep';

export const HIDDEN_MODEL: GroupTrial = { groupOf: (series) => groups(series).model };

export const HIDDEN_SHAPE: GroupTrial = {
  groupOf: (series) => `${groups(series).model} ${series.workload.inputTokens}/${series.workload.outputTokens}`,
  parentOf: (series) => groups(series).model,
};

const HOLDS_80_PERCENT: Goal = { measure: 'rangeCoverage', atLeast: 0.7, atMost: 0.9 };

export const TRIALS: Trial[] = [
  {
    id: 'point',
    heldOut: 'One point of a curve',
    method: 'Interpolated between its neighbours. A plan takes such a figure as measured, so it has no range.',
    goals: [{ measure: 'medianThroughputError', atMost: 0.025 }],
    run: (all) =>
      [0, 1].flatMap((turn) =>
        holdOutPoints(all, (points) => points.slice(1, -1).filter((_, index) => index % 2 === turn)),
      ),
  },
  {
    id: 'load',
    heldOut: 'The end of a curve',
    method: 'The lowest load, or the highest one or two, scaled from the rest of the curve.',
    isWithinRun: true,
    run: (all) =>
      [[0, 1], [-1], [-2]]
        .flatMap((end) => holdOutPoints(all, (points) => points.slice(...end)))
        .filter(isNotEstimated),
  },
  {
    id: 'shape',
    heldOut: 'One request shape',
    method: 'Hidden on every set-up of the model, then scaled from the other shapes of the same set-up.',
    goals: [{ measure: 'medianThroughputError', atMost: 0.06 }],
    isWithinRun: true,
    run: (all) => holdOutGroups(all, HIDDEN_SHAPE).filter(isNotEstimated),
  },
  {
    id: 'gpu-count',
    heldOut: 'One GPU count',
    method: 'Estimated, with other counts of the same model, GPU, engine and precision known.',
    goals: [{ measure: 'medianThroughputError', atMost: 0.05 }],
    isWithinRun: true,
    run: (all) => holdOutGroups(all, { groupOf: setupOf, parentOf: (series) => groups(series).stack }),
  },
  {
    id: 'rerun',
    heldOut: 'One run of several',
    method: 'Read off another run of the same set-up, shape and load, made on another date or with other settings.',
    run: (all) => holdOutReruns(all),
  },
  {
    id: 'engine',
    heldOut: 'An engine or precision',
    method: 'Estimated, with the model known on that GPU under another engine or precision.',
    run: (all) =>
      holdOutGroups(all, {
        groupOf: (series) => groups(series).stack,
        parentOf: (series) => groups(series).modelOnGpu,
      }),
  },
  {
    id: 'model-on-gpu',
    heldOut: 'A model on a GPU',
    method: 'Estimated, with the model known on other GPUs.',
    goals: [{ measure: 'medianThroughputError', atMost: 0.18 }],
    run: (all) =>
      holdOutGroups(all, {
        groupOf: (series) => groups(series).modelOnGpu,
        parentOf: (series) => groups(series).model,
      }),
  },
  {
    id: 'gpu',
    heldOut: 'A whole GPU',
    method: 'Estimated from its data sheet and from runs on other GPUs.',
    run: (all) => holdOutGroups(all, { groupOf: (series) => series.server.gpu.id, parentOf: () => 'any' }),
  },
  {
    id: 'model',
    heldOut: 'A whole model',
    method: 'Estimated from its architecture and from runs of other models.',
    goals: [{ measure: 'medianThroughputError', atMost: 0.12 }],
    run: (all) => holdOutGroups(all, HIDDEN_MODEL),
  },
  {
    id: 'dp-attention',
    heldOut: 'DP attention',
    method:
      'Every such run of a model on a GPU, estimated from its tensor-parallel runs and from DP attention elsewhere.',
    run: (all) => holdOutKind(withoutAgents(all), ({ server }) => server.attentionRanks > 1, isSweep),
  },
  {
    id: 'speculation',
    heldOut: 'Speculative decoding',
    method: 'Every such run of a model on a GPU, estimated from its plain runs and from speculation elsewhere.',
    run: (all) =>
      holdOutKind(
        withoutAgents(all),
        ({ server }) => server.draftTokens > 0,
        (series) => isSweep(series) && series.server.attentionRanks === 1,
      ),
  },
  {
    id: 'long-prompt',
    heldOut: 'Long prompts',
    method: `Every run of a model on a GPU with prompts of over ${LONG_PROMPT_TOKENS.toLocaleString('en')} tokens, estimated from shorter ones.`,
    run: (all) =>
      holdOutKind(
        all,
        ({ workload }) => workload.inputTokens > LONG_PROMPT_TOKENS,
        ({ kind, workload }) => kind !== 'all-at-once' && !workload.historyShare,
      ),
  },
  {
    id: 'sessions',
    heldOut: 'Agent sessions',
    method:
      'Every agent run of a model on a GPU, each at its own layout and its highest load short of the cliff. Most do not give their lengths, so those are assumed.',
    run: (all) =>
      atHighestLoad(
        holdOutKind(
          all,
          ({ kind }) => kind === 'agents',
          () => true,
        ),
      ),
  },
  {
    id: 'amd',
    heldOut: 'An expert model’s set-up on AMD',
    method: 'One model, GPU, engine and precision, hidden at every GPU count and shape.',
    goals: [
      { measure: 'medianThroughputError', atMost: 0.15 },
      { measure: 'bias', atLeast: -0.1, atMost: 0.1 },
      HOLDS_80_PERCENT,
    ],
    run: (all) =>
      holdOutGroups(all, {
        groupOf: (series) => groups(series).stack,
        parentOf: () => 'any',
        isScored: (series) => isTunedSweep(series) && isExpertsOnAmd(series),
      }),
  },
  {
    id: 'lab',
    heldOut: 'A whole lab',
    method: `Answered from the other labs, on up to ${MOST_POINTS_PER_LAB} points of each. This is the row most like a run of yours.`,
    goals: [
      { measure: 'medianThroughputError', atMost: 0.16 },
      { measure: 'meanTimePerTokenError', atMost: 0.25 },
      HOLDS_80_PERCENT,
    ],
    run: (all) => evenedByLab(holdOutGroups(all, { groupOf: ({ lab }) => lab })),
  },
  {
    id: 'defaults',
    heldOut: 'Servers on default settings',
    method: 'Answered as if they were tuned. No other row has them.',
    run: (all) =>
      holdOutGroups(all, {
        groupOf: (series) => String(series.tuning),
        isScored: (series) => isSweep(series) && isPlain(series) && series.tuning === 'defaults',
      }),
  },
];
