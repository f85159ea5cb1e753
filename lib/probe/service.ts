import type { ProbeEvent } from './result';

// What passes between the page and its server actions.

export type WhyOff = 'public' | 'no-secret';

/** Where probes may go, or why they are off. The hosts that an operator lists stay on the server. */
export type ProbeMode = 'local' | 'listed' | WhyOff;

export interface StartedProbe {
  /** Unguessable, and known only to the page that started the probe. */
  id: string;
  events: ReadableStream<ProbeEvent>;
}

/** Refusals are values, because Next hides the message of an error that an action throws. */
export type Answer<Value> = { value: Value } | { error: string };
