'use server';

import { headers } from 'next/headers';
import { InputError } from '@/lib/base/input-error';
import { type ProbeAccess, probeAccess } from '@/lib/probe/access';
import type { EndpointInput } from '@/lib/probe/endpoint';
import { FaultError } from '@/lib/probe/faults';
import type { ServedModels } from '@/lib/probe/served-models';
import type { Answer, ProbeMode, StartedProbe } from '@/lib/probe/service';
import type { ProbeSettingsInput } from '@/lib/probe/settings';
import { inspectEndpoint, startSession, stopSession } from '@/server/probe/sessions';

// Anyone who can reach the app can call these, so each works out the caller's access for itself.

const callerAccess = async (): Promise<ProbeAccess> => probeAccess(process.env, await headers());

async function answer<Value>(work: Promise<Value>): Promise<Answer<Value>> {
  try {
    return { value: await work };
  } catch (error) {
    if (error instanceof InputError || error instanceof FaultError) return { error: error.message };
    throw error;
  }
}

export async function getProbeMode(): Promise<ProbeMode> {
  const access = await callerAccess();
  return access.mode === 'off' ? access.because : access.mode;
}

export async function listEndpointModels(endpoint: EndpointInput): Promise<Answer<ServedModels>> {
  return answer(inspectEndpoint(await callerAccess(), endpoint));
}

export async function startProbe(endpoint: EndpointInput, settings: ProbeSettingsInput): Promise<Answer<StartedProbe>> {
  return answer(startSession(await callerAccess(), endpoint, settings));
}

/** Cancelling the stream in the browser does not reach the server, so stopping takes a call of its own. */
export async function stopProbe(id: string): Promise<void> {
  stopSession(id);
}
