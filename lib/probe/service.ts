import type { ProbeEvent } from './result';

// What passes between the page and its server actions.

export interface StartedProbe {
  /** Unguessable, and known only to the page that started the probe. */
  id: string;
  events: ReadableStream<ProbeEvent>;
}

/** Refusals are values, because Next hides the message of an error that an action throws. */
export type Answer<Value> = { value: Value } | { error: string };
