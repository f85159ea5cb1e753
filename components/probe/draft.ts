import { create } from 'zustand';
import { DEFAULT_LEVEL_SECONDS, DEFAULT_STALL_SECONDS } from '@/lib/probe/limits';
import type { ServedModels } from '@/lib/probe/served-models';
import type { ProbeSettings } from '@/lib/probe/settings';
import type { DeploymentDraft } from './deployment-fields';
import type { Subject } from './kept-results';

export type Conduct = Pick<ProbeSettings, 'api' | 'ignoreEos' | 'levelSeconds' | 'stallSeconds'>;

interface Draft {
  kind: Subject['kind'];
  endpoint: { url: string; apiKey: string };
  /** Null until the endpoint in the fields has been listed. */
  served: ServedModels | null;
  model: string;
  answers: Partial<DeploymentDraft>;
  conduct: Conduct;
  /** `levels` is as typed. Empty climbs until the server saturates. */
  sweep: { levels: string; requestsPerLevel: number | null };
  /** Null takes the plan's rate, and the defaults. */
  check: { requestsPerS: number | null; requestsPerLevel: number | null; maxInFlight: number | null };
}

/** The form, which outlives its panel. The key lives in this memory alone: never in a link or the browser's storage. */
export const useDraft = create<Draft>(() => ({
  kind: 'sweep',
  endpoint: { url: '', apiKey: '' },
  served: null,
  model: '',
  answers: {},
  conduct: { api: 'chat', ignoreEos: true, levelSeconds: DEFAULT_LEVEL_SECONDS, stallSeconds: DEFAULT_STALL_SECONDS },
  sweep: { levels: '', requestsPerLevel: null },
  check: { requestsPerS: null, requestsPerLevel: null, maxInFlight: null },
}));

export function editDraft<Part extends 'endpoint' | 'answers' | 'conduct' | 'sweep' | 'check'>(
  part: Part,
  changes: Partial<Draft[Part]>,
): void {
  useDraft.setState((draft) => ({ [part]: { ...draft[part], ...changes } }));
}

/** What was said of one model does not hold for the next. The hardware stays, for a second engine on it. */
export function chooseModel(model: string): void {
  useDraft.setState(({ answers: { model: _model, precision: _precision, ...answers } }) => ({ model, answers }));
}

export function connect(served: ServedModels | null): void {
  useDraft.setState(({ answers: { engine: _engine, ...answers } }) => ({ served, answers }));
  const model = served?.models[0] ?? '';
  if (served && model !== useDraft.getState().model) chooseModel(model);
}
