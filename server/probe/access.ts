import { createHash, timingSafeEqual } from 'node:crypto';
import { InputError } from '@/lib/base/input-error';
import { bareHostname } from '@/lib/probe/address-policy';
import type { WhyOff } from '@/lib/probe/service';

/** Whether this app may open connections for the person who sent a request. */
export type ProbeAccess = { mode: 'local' } | { mode: 'listed'; hosts: string[] } | { mode: 'off'; because: WhyOff };

type Environment = Readonly<Record<string, string | undefined>>;

const digestOf = (text: string) => createHash('sha256').update(text).digest();

function whyNotLocal(environment: Environment, shown: unknown): WhyOff | null {
  const secret = environment.TOKENBILL_PROBE_SECRET;
  if (!secret || environment.TOKENBILL_PUBLIC_URL?.trim()) return 'public';
  return typeof shown === 'string' && timingSafeEqual(digestOf(shown), digestOf(secret)) ? null : 'no-secret';
}

/** Only the secret tells the operator from a visitor: a proxy can make any request look local. */
export function probeAccess(environment: Environment, shownSecret: unknown): ProbeAccess {
  const because = whyNotLocal(environment, shownSecret);
  if (!because) return { mode: 'local' };
  const hosts = environment.TOKENBILL_PROBE_HOSTS?.split(/[\s,]+/).filter(Boolean) ?? [];
  return hosts.length > 0 ? { mode: 'listed', hosts } : { mode: 'off', because };
}

/** An entry is `host`, `host:port`, `[v6]:port` or a bare IPv6 address. */
function isListed(entry: string, url: URL): boolean {
  const [, host = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  const urlPort = url.port || (url.protocol === 'https:' ? '443' : '80');
  return bareHostname(host) === bareHostname(url.hostname) && (port === undefined || port === urlPort);
}

const REFUSALS = {
  public: 'Probes are off on this server. Run tokenbill probe yourself.',
  'no-secret': 'Probes are off in this browser. Open the probe address that Tokenbill printed when it last started.',
  unlisted: 'This server probes only the hosts that its operator lists. Run tokenbill probe yourself.',
};

export function assertMayProbe(access: ProbeAccess, url: URL): void {
  if (access.mode === 'off') throw new InputError(REFUSALS[access.because]);
  if (access.mode === 'listed' && !access.hosts.some((entry) => isListed(entry, url))) {
    throw new InputError(REFUSALS.unlisted);
  }
}
