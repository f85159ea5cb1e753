'use server';

import { InputError } from '@/lib/base/input-error';
import type { EndpointInput } from '@/lib/probe/endpoint';
import { FaultError } from '@/lib/probe/faults';
import type { ServedModels } from '@/lib/probe/served-models';
import type { Answer, ProbeMode, StartedProbe } from '@/lib/probe/service';
import type { ProbeSettingsInput } from '@/lib/probe/settings';
import { probeAccess } from '@/server/probe/access';
import { inspectEndpoint, startSession, stopSession } from '@/server/probe/sessions';

// Anyone who can reach the app can call these, so each works out the caller's access for itself.

type Secret = string | null;

const accessWith = (secret: Secret) => probeAccess(process.env, secret);

async function answer<Value>(work: Promise<Value>): Promise<Answer<Value>> {
  try {
    return { value: await work };
  } catch (error) {
    if (error instanceof InputError || error instanceof FaultError) return { error: error.message };
    throw error;
  }
}

export async function getProbeMode(secret: Secret): Promise<ProbeMode> {
  const access = accessWith(secret);
  return access.mode === 'off' ? access.because : access.mode;
}

export async function listEndpointModels(secret: Secret, endpoint: EndpointInput): Promise<Answer<ServedModels>> {
  return answer(inspectEndpoint(accessWith(secret), endpoint));
}

export async function startProbe(
  secret: Secret,
  endpoint: EndpointInput,
  settings: ProbeSettingsInput,
): Promise<Answer<StartedProbe>> {
  return answer(startSession(accessWith(secret), endpoint, settings));
}

/** Cancelling the stream in the browser does not reach the server, so stopping takes a call of its own. */
export async function stopProbe(id: string): Promise<void> {
  stopSession(id);
}
