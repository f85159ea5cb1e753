import { z } from 'zod';
import { scenarioSchema } from '../scenario/schema';

// The fields that a caller can rely on. The objects are loose, because a later release may add more.

const figure = z.number().nullable();
const range = z.looseObject({ low: figure, high: figure });
const server = { engine: z.string(), gpu: z.string(), gpusPerReplica: z.int() };
const unitPrices = z.looseObject({
  allOnOutput: z.number().describe('The whole cost over output tokens alone'),
  blended: z.number().describe('The whole cost over input and output tokens together'),
  input: z.number().describe('With `output`, a pair that adds up to the whole cost'),
  output: z.number(),
});

export const optionSchema = z.looseObject({
  ...server,
  layout: z.enum(['tensor-parallel', 'dp-attention', 'disaggregated']),
  disaggregated: z.looseObject({ prefillGpus: z.int(), decodeGpus: z.int() }).nullable(),
  cacheHitShare: z.number(),
  canWin: z.boolean(),
  cannotWinBecause: z.string().nullable(),
  replicas: z.number(),
  concurrency: z.number().describe('Requests at once on one replica'),
  outputTokPerS: z.number().describe('Of one replica: the central figure'),
  plannedOutputTokPerS: z.number().describe('What sized the fleet'),
  kvPoolTokens: figure.describe('What the KV pool of one replica holds'),
  ttftMs: figure,
  ttftStatistic: z.string(),
  limitedBy: z.string(),
  evidence: z.enum(['measured', 'interpolated', 'scaled', 'estimated']),
  source: z.string().nullable().describe('Whose measured curve is behind the figures. Null for an estimate'),
  usdPerGpuHour: figure,
  usdPerMillionOutputAtFullLoad: figure,
  usdPerMillionOutputAtYourTraffic: figure,
  monthlyUsd: z.looseObject({ gpus: figure, changes: figure, total: figure }),
  range: z
    .looseObject({ capacityTokPerS: range, replicas: range, monthlyUsd: range })
    .nullable()
    .describe('The 80% range. Null for a measurement'),
  warnings: z.array(z.looseObject({ code: z.string(), message: z.string() })),
});

const fullOptionSchema = optionSchema.extend({
  tokPerSPerUser: z.number(),
  billedGpus: z.number(),
  utilisation: z.number(),
  usdPerMillion: z.looseObject({ atFullLoad: unitPrices, atYourTraffic: unitPrices }),
  usdPerRequest: z.number(),
  measuredRun: z.looseObject({ origin: z.string(), date: z.string().nullable() }).nullable(),
});

const verdictSchema = z.looseObject({
  launchCommand: z.string().nullable().describe('Starts one replica, in a POSIX shell. It was not run on a GPU'),
  engine: z.string().nullable().describe('Null if nothing is viable'),
  confidence: z.enum(['clear', 'slight', 'tie', 'unranked']),
  rules: z.array(z.string()).describe('The rules of thumb that match'),
  headline: z.string(),
  reasons: z.array(z.string()),
  flips: z.array(
    z.looseObject({ input: z.string(), direction: z.enum(['above', 'below']), at: z.number(), engine: z.string() }),
  ),
  tuning: z
    .looseObject({
      assumes: z.enum(['tuned', 'defaults']).nullable(),
      tunedUsd: z.number(),
      defaultsUsd: z.number(),
      worstDefaultsUsd: z.number(),
    })
    .nullable()
    .describe('The server settings that the bill assumes, and the monthly bill with each. Null on your own runs'),
  option: fullOptionSchema.nullable(),
});

const taxSide = z.looseObject({
  engine: z.string(),
  waitSeconds: z.number(),
  oneChangeUsd: figure,
  changesUsdPerMonth: figure,
});

const compileTaxSchema = z.looseObject({
  baseline: taxSide,
  compiled: taxSide,
  canRunHere: z.boolean(),
  requiredSpeedup: z.looseObject({ perToken: figure, wholeGpus: figure }).nullable().describe('0.15 is 15% faster'),
  speedup: z.looseObject({ value: z.number(), basis: z.enum(['measured', 'assumed']) }).nullable(),
  breakEven: z
    .looseObject({
      outputTokensPerMonth: figure,
      changesPerMonth: z.union([figure, z.literal('any')]),
      wholeGpus: z.looseObject({ first: figure, lasting: figure }),
    })
    .nullable()
    .describe('Inside it, null is never'),
});

export const answerSchema = z.looseObject({
  link: z.string().describe('The path and query that open this scenario in the page'),
  notices: z.array(z.string()).describe('What to know of the input, such as that a hosted offer was withdrawn'),
  verdict: verdictSchema,
  batch: z
    .looseObject({ replicas: z.number(), hours: z.number(), totalUsd: z.number() })
    .nullable()
    .describe('For a batch. Every `monthlyUsd` of its answer is then the total for that one batch'),
  budget: z.looseObject({ outputTokensPerMonth: z.number() }).nullable().describe('The most that the budget buys'),
  nearestTarget: z
    .looseObject({ binding: z.array(z.string()), monthlyUsd: z.number() })
    .nullable()
    .describe('Where nothing meets the target: the limits that bind, and the nearest `target` that works'),
  savings: z
    .array(z.looseObject({ precision: z.string().optional(), allow: z.string().optional(), monthlyUsd: z.number() }))
    .describe('Each choice of yours that would lower the bill, and the bill with it'),
  hosted: z
    .looseObject({
      monthlyUsd: z.number(),
      breakEvenOutputTokensPerMonth: figure.describe(
        'The first volume at which self-hosting is cheaper; null is never',
      ),
      checked: z.iso.date().nullable().describe('When this price was last checked with its provider'),
      ruledOutBy: z
        .enum(['on-site-data', 'fine-tune', 'withdrawn'])
        .nullable()
        .describe('Why this price cannot decide'),
    })
    .nullable()
    .describe('The same traffic on a hosted API'),
  rented: z
    .looseObject({ monthlyUsd: z.number(), usdPerGpuHour: z.number() })
    .nullable()
    .describe("The verdict's engine and GPU, rented"),
  owned: z
    .looseObject({ monthlyUsd: z.number(), usdPerGpuHour: z.number(), purchaseUsd: z.number(), paybackMonth: figure })
    .nullable()
    .describe('The same, in servers that you buy'),
  options: z.array(optionSchema).describe('Every set-up that meets the limits, cheapest first'),
  comparison: z
    .looseObject({ source: z.string(), options: z.array(fullOptionSchema), missedTarget: z.array(z.string()) })
    .nullable()
    .describe('The like-for-like measurements that say how sure the verdict is'),
  compileTax: compileTaxSchema.nullable(),
  existingGpus: z.array(z.looseObject({ engine: z.string(), reason: z.string().nullable() })).nullable(),
  ruledOut: z.array(z.looseObject({ ...server, code: z.string(), reason: z.string() })),
  scenario: scenarioSchema,
});

export const comparedModelsSchema = z.array(
  z.looseObject({
    model: z.string(),
    precision: z.string(),
    engine: z.string().nullable(),
    monthlyUsd: figure,
    hostedMonthlyUsd: figure,
  }),
);

export const refusalSchema = z.looseObject({
  error: z.string(),
  faults: z.array(
    z.looseObject({ field: z.string().describe('A dotted path, such as traffic.inputTokens'), message: z.string() }),
  ),
});
