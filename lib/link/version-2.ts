// Links in the wild depend on every byte of this file. Never edit it: add a version instead.

/** What version 2 adds to the dictionary: its new fields, and the GPUs and prices of its day. */
export const DICTIONARY_ADDITIONS = [
  '"allow":{"disaggregatedCurves":true,"gpus":["},"budgetUsdPerMonth":,"compareWith":["deepseek-v3.2","qwen3.5-35b-',
  'a3b"],"checkpoint":{"traffic":{"batch":{"deadlineHours":24,"requests":},"sessions":{"atPeak":,"people":{"count":',
  ',"historyShare":0.957,"requestsPerDay":150,"secondsBetweenTurns":16.8,"shareAtPeak":0.3,"use":"coding-agent"},"u',
  'se":"chat"},"use":"rag"},"ownership":{"fitsServerToFleet":true,"listed":{"a10":{"kw":0.273,"usd":4320},"a100-pci',
  'e-40":{"kw":0.455,"usd":null},"a100-pcie-80":{"kw":0.546,"usd":null},"a100-sxm-40":{"kw":0.728,"usd":null},"a100',
  '-sxm-80":{"kw":0.728,"usd":20250},"a10g":{"kw":null,"usd":null},"b200":{"kw":1.71,"usd":54000},"b300":{"kw":1.9,',
  '"usd":60750},"gb200":{"kw":1.87,"usd":null},"gb300":{"kw":2.548,"usd":null},"h100-nvl":{"kw":0.728,"usd":null},"',
  'h100-pcie":{"kw":0.637,"usd":null},"h100-sxm":{"kw":1.37,"usd":40500},"h200":{"kw":1.37,"usd":43200},"l4":{"kw":',
  '0.131,"usd":3375},"l40s":{"kw":0.637,"usd":11475},"mi300x":{"kw":1.39,"usd":20250},"mi325x":{"kw":1.69,"usd":nul',
  'l},"mi355x":{"kw":2.09,"usd":null},"rtx-3090":{"kw":0.637,"usd":2025},"rtx-4090":{"kw":0.819,"usd":2160},"rtx-50',
  '90":{"kw":1.047,"usd":2700},"rtx-6000-ada":{"kw":0.546,"usd":9180},"rtx-pro-6000":{"kw":0.975,"usd":11610}}},"pr',
  'ices":{"listed":{"billing":"on-demand","date":"2026-10-19","gpuHourUsd":{"a10":1.29,"a100-pcie-40":1.99,"a100-pc',
  'ie-80":2,"a100-sxm-40":2.37,"a100-sxm-80":2.18,"a10g":1.01,"b200":8.07,"b300":9.75,"gb200":13.25,"gb300":14.91,"',
  'h100-nvl":6.98,"h100-pcie":3.29,"h100-sxm":4.37,"h200":5.4,"l4":0.7,"l40s":1.57,"mi300x":2.99,"mi325x":3.8,"mi35',
  '5x":7.3,"rtx-3090":0.35,"rtx-4090":0.89,"rtx-5090":1.19,"rtx-6000-ada":0.89,"rtx-pro-6000":2.29},"provider":null',
  '},"listedHosted":{"date":"2026-10-15","input":0.',
].join('');
