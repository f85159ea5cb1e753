// Apart from the planner, whose JSON imports browser tests cannot load.

/** The default model on two GPUs, with their prices fixed so that a new price list cannot move a test. */
export const FIRST = { gpus: ['h100-sxm', 'h200'], prices: { gpuHourUsd: { 'h100-sxm': 4.37, h200: 5.4 } } };

const upkeep = (upkeepHoursPerMonth) => ({ upkeepHoursPerMonth });
const engines = { vllm: upkeep(0), sglang: upkeep(0), trtllm: upkeep(0), 'trtllm-compiled': upkeep(8) };

/** The same on one published load and with no shared upkeep, which no new data can move: 1,637 against 1,849 tok/s on one H200, and $8,184. */
export const MEASURED = { ...FIRST, pin: { source: 'inferencemax-2025-10', concurrency: 64 }, operations: { engines } };
