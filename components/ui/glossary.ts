/** Terms of art, explained wherever they appear. */
export const GLOSSARY = {
  ttft: 'Time to first token: how long a user waits before the reply starts.',
  speed:
    'Output tokens per second that each user gets: throughput divided by concurrency. People read at about 5 to 10.',
  shape: 'Mean tokens in a prompt and in a reply. A token is about three quarters of an English word.',
  changes: 'How often you ship new weights: a fine-tune, a new version or another model. Weekly is about 4.',
  changeCost:
    'What shipping new weights adds to the monthly bill: engineer time, and GPUs that build or load the model.',
  concurrency: 'Requests that one replica works on at the same time.',
  replica: 'One running copy of the model, on one GPU or split over several.',
  peak: 'Load at the busiest time divided by the mean load. The fleet is sized for the peak.',
  headroom: 'Capacity kept free at the peak. Benchmarks hold load steady, but real requests arrive in bursts.',
  prefix: 'The share of input tokens that repeat an earlier prompt, such as a system prompt, and come from the cache.',
  precision:
    "Bits per weight: BF16 is 16, FP8 is 8, FP4 and INT4 are 4. Fewer is cheaper, and changes the model's answers.",
  kv: 'The KV cache: GPU memory that holds the context of each running request.',
  fullLoad:
    'What a million output tokens would cost if the GPUs never idled. This is the figure that benchmarks quote.',
  yourTraffic: 'The whole monthly bill, with idle GPUs, model changes and upkeep, divided by your output tokens.',
  upkeep: 'Staff time to keep the engine and any owned servers running. Nobody has measured it: set yours under Team.',
  pue: "Power usage effectiveness: the whole site's power, with cooling, divided by its servers' power.",
  utilisation: 'Your mean load as a share of what the fleet can do.',
  likeForLike:
    'One source ran the engines on the same GPUs, model, precision and request shape, with the same tuning, within 45 days. They are compared only up to the highest load that all of them measured.',
  compileTax:
    'A compiled engine must be rebuilt for each model version, GPU type and precision. The tax is that build, the wait for it and the engineer time around it.',
  perToken:
    'As if you could rent a fraction of a replica, so that any speed-up saves money. Your peak and headroom count.',
  wholeGpus: 'As you are really billed: speed saves nothing until it removes a replica.',
  toBudget:
    'The real bill should stay under this nine times in ten. It allows for the servers being slower than expected, not for more traffic.',
  range:
    'Drawn to hold about 8 in 10 runs that the estimator never saw. It narrows to nothing at a measured request shape, though two published runs of one set-up typically differ by 10 to 15%.',
  measured: 'A published or your own measurement, unchanged.',
  interpolated: 'Between two measured loads of one curve.',
  scaled: 'A measured curve of this model, GPU and engine, moved to your request shape or load by the physical model.',
  estimated: 'From the physical model, corrected by runs of other set-ups.',
  clear: 'More than 15% cheaper on like-for-like measurements.',
  slight: 'The cheapest, but not by enough, or not on firm enough ground, to be sure of the engine.',
  disputed: 'The cheapest on the runs that set the bills, but a like-for-like comparison favours another engine.',
  tie: 'The two cheapest engines are within 2% of each other.',
  unranked: 'The cheapest set-up, but nobody compared its engine with the others on this model.',
};

export type TermId = keyof typeof GLOSSARY;
