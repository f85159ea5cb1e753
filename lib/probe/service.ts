import type { ProbeAccess } from './access';
import type { EndpointInput } from './endpoint';
import type { ProbeEvent } from './result';
import type { ServedModels } from './served-models';
import type { ProbeSettingsInput } from './settings';

export interface StartedProbe {
  /** Unguessable, and known only to the page that started the probe. */
  id: string;
  events: ReadableStream<ProbeEvent>;
}

/** Refusals are values, because Next hides the message of an error that an action throws. */
export type Answer<Value> = { value: Value } | { error: string };

/** What the page asks of the server. The server actions implement it. */
export interface ProbeService {
  access(): Promise<ProbeAccess['mode']>;
  inspect(endpoint: EndpointInput): Promise<Answer<ServedModels>>;
  start(endpoint: EndpointInput, settings: ProbeSettingsInput): Promise<Answer<StartedProbe>>;
  stop(id: string): Promise<void>;
}
