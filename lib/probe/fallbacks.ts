import type { Fault, FaultCause } from './faults';
import type { ProbeResult, Warning } from './result';
import type { ProbeSettings } from './settings';

/** What forcing a model past the end of its reply can cause. */
const IGNORE_EOS_CAUSES: FaultCause[] = ['server-error', 'empty', 'dropped'];

/** vLLM's chat parser for this model throws at what follows the end of a reply. */
const FAILS_WHEN_FORCED_IN_CHAT = /gpt[-_ ]?oss/i;

/** One way to ask a server. It has a warning unless it is the way that the user chose. */
export interface Attempt {
  changes: Partial<Pick<ProbeSettings, 'api' | 'ignoreEos'>>;
  warning?: Warning;
}

const AS_ASKED: Attempt = { changes: {} };

const BY_COMPLETIONS: Attempt = {
  changes: { api: 'completions' },
  warning: {
    code: 'completions-used',
    message: 'The probe used the completions API, because this model fails in chat when ignore_eos makes it write on.',
  },
};

const UNFORCED: Attempt = {
  changes: { ignoreEos: false },
  warning: {
    code: 'ignore-eos-dropped',
    message: 'The server failed with ignore_eos, so the probe ran without it. Replies may end early.',
  },
};

/** In the order to try. The completions API has no parser, so replies can still be forced to their full length. */
export function attemptsFor({ api, ignoreEos, model }: ProbeSettings): Attempt[] {
  if (!ignoreEos) return [AS_ASKED];
  if (api === 'completions') return [AS_ASKED, UNFORCED];
  return FAILS_WHEN_FORCED_IN_CHAT.test(model)
    ? [BY_COMPLETIONS, AS_ASKED, UNFORCED]
    : [AS_ASKED, BY_COMPLETIONS, UNFORCED];
}

/** A fault that comes only under load, after a clean run, is not caused by the way that we ask. */
export const faultFromTheStart = ({ ending, runs }: ProbeResult): Fault | null =>
  ending?.reason === 'fault' && runs.every(({ failed }) => failed > 0) ? ending.fault : null;

export const mayBeIgnoreEos = ({ cause }: Fault): boolean => IGNORE_EOS_CAUSES.includes(cause);
