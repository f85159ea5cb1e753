// Links in the wild depend on every byte of this file. Never edit it: add a migration instead.

/** A link stores how its scenario differs from this. The volume has three possible keys, so it is always stored. */
export const BASE_SCENARIO = {
  version: 1,
  model: 'llama-3.3-70b',
  customModel: null,
  fineTune: null,
  precision: 'fp8',
  kvPrecision: null,
  engines: null,
  gpus: null,
  pin: { source: null, concurrency: null },
  allow: { flaggedCurves: false, speculativeCurves: false },
  traffic: { inputTokens: 922, outputTokens: 922, peakToMean: 2, sharedPrefixShare: 0, hourlyProfile: null },
  target: { ttftMs: 1000, ttftPercentile: 'typical', tokPerSPerUser: 20 },
  fleet: { headroom: 0.2, minReplicas: 1, existing: null },
  prices: { gpuHourUsd: {}, listed: null, outputToInputRatio: 4, hostedUsdPerMillion: null },
  currency: null,
  operations: {
    modelChangesPerMonth: 2,
    engineerHourUsd: 150,
    nonNvidia: false,
    smallTeam: false,
    firstDeployment: false,
    assumedCompiledSpeedup: null,
    engines: {},
  },
  curves: [],
};

/** What a scenario relies on without saying so. */
export const BASE_SURROUNDINGS = {
  benchmarksDate: '2026-12-25',
  efforts: {
    vllm: { buildMinutes: 0, loadSeconds: 62, hoursPerChange: 1, upkeepHoursPerMonth: 0 },
    sglang: { buildMinutes: 0, loadSeconds: 58, hoursPerChange: 1, upkeepHoursPerMonth: 0 },
    trtllm: { buildMinutes: 0, loadSeconds: 90, hoursPerChange: 2, upkeepHoursPerMonth: 0 },
    'trtllm-compiled': { buildMinutes: 28, loadSeconds: 90, hoursPerChange: 4, upkeepHoursPerMonth: 8 },
    llamacpp: { buildMinutes: 0, loadSeconds: 90, hoursPerChange: 1, upkeepHoursPerMonth: 0 },
    ollama: { buildMinutes: 0, loadSeconds: 90, hoursPerChange: 1, upkeepHoursPerMonth: 0 },
    other: { buildMinutes: 0, loadSeconds: 90, hoursPerChange: 1, upkeepHoursPerMonth: 0 },
  },
};

/** Text that links often hold, which deflate can then point at. It has no meaning of its own. */
export const DICTIONARY = [
  '"customModel":{"activeParamsB":,"attentionHeads":,"attentionKind":"GQA","defaultPrecision":"bf16",',
  '"denseIntermediateSize":,"denseLayers":,"expertIntermediateSize":,"experts":,"expertsPerToken":,',
  '"fullAttentionLayers":,"headDim":128,"hiddenSize":,"id":"custom","kvElementsPerTokenPerLayer":,"kvHeads":8,',
  '"layers":,"linearLayers":0,"maxContextTokens":,"name":"","nativePrecision":"bf16","source":"config.json",',
  '"totalParamsB":,"vocabSize":,"windowedLayers":0},"fineTune":{"name":"',
  '"curves":[{"date":"2027-","engine":"vllm","gpu":"h100-sxm","gpus":1,"inputTokens":,"label":"","model":"',
  '"origin":"imported","origin":"probed","origin":"typed","outputTokens":,"points":[{"concurrency":1,',
  '"outputTokPerS":,"ttftMs":{"mean":,"p50":,"p95":,"p99":}},{"concurrency":}}],"precision":"fp8",',
  '"sharedPrefixShare":0,"speculative":false}],"allow":{"flaggedCurves":true,"speculativeCurves":true},',
  '"currency":{"code":"EUR","perUsd":0.},"kvPrecision":"fp8","hourlyProfile":[',
  '"model":"deepseek-r1","model":"gpt-oss-120b","model":"qwen3-32b","model":"llama-3.1-8b",kimi-k2glm-5minimax-m2.',
  '"pin":{"concurrency":50,"source":"spheron-2026-03"},runinfra-2026-06inferencemax-2025-10',
  '"engines":["vllm","sglang","trtllm","trtllm-compiled"],"fleet":{"existing":{"count":8,"gpu":"},"headroom":0.,',
  '"minReplicas":2},"operations":{"assumedCompiledSpeedup":0.,"engineerHourUsd":,"engines":{"trtllm-compiled":{',
  '"buildMinutes":,"hoursPerChange":,"loadSeconds":,"upkeepHoursPerMonth":0}},"firstDeployment":true,',
  '"modelChangesPerMonth":,"nonNvidia":true,"smallTeam":true},"precision":"bf16",',
  '"hostedUsdPerMillion":{"input":0.,"output":},"outputToInputRatio":',
  '"target":{"tokPerSPerUser":null,"ttftMs":null,"ttftPercentile":99},',
  '"traffic":{"concurrentUsers":"traffic":{"inputTokens":1024,"outputTokens":256,"peakToMean":1,"requestsPerDay":',
  '"gpuHourUsd":{"a10":1.29,"a100-pcie-40":1.99,"a100-pcie-80":2,"a100-sxm-40":2.37,"a100-sxm-80":2.18,"b200":8.07,',
  '"b300":9.75,"gb200":8,"h100-nvl":6.98,"h100-pcie":3.29,"h100-sxm":4.37,"h200":5.4,"l4":0.7,"l40s":1.57,',
  '"mi300x":2.99,"mi325x":3.8,"rtx-4090":0.89,"rtx-5090":1.19,"rtx-pro-6000":2.29}}},"mi355x":',
  '{"benchmarksDate":"2027-","efforts":{"pinned":{"scenario":{"gpus":["h100-sxm","h200"],"prices":{"listed":',
  '{"date":"2026-10-19","gpuHourUsd":{"h100-sxm":4.37,"h200":5.4}}},"traffic":{"outputTokensPerMonth":3000000000}}}',
].join('');
