import { InputError } from '../base/input-error';
import { bareHostname, isLoopback } from './address-policy';

/** Whether this app may open connections for the person who sent a request. */
export type ProbeAccess = { mode: 'local' } | { mode: 'listed'; hosts: string[] } | { mode: 'off'; because: WhyOff };

export type WhyOff = 'public' | 'not-loopback' | 'proxied';

type Environment = Readonly<Record<string, string | undefined>>;
type RequestHeaders = Pick<Headers, 'get'>;

const ADDRESS_HEADERS = ['x-forwarded-host', 'x-forwarded-for', 'x-real-ip', 'cf-connecting-ip', 'true-client-ip'];

/** Splits `host`, `host:port`, `[v6]:port` or a bare IPv6 address. */
function splitAuthority(authority: string): { host: string; port: string | undefined } {
  const [, host = authority, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(authority) ?? [];
  return { host: bareHostname(host), port };
}

/** Every host and address that the request says it came from or through. */
function partiesOf(headers: RequestHeaders): string[] {
  const listed = ADDRESS_HEADERS.flatMap((name) => headers.get(name)?.split(',') ?? []);
  const forwarded = [...(headers.get('forwarded') ?? '').matchAll(/\b(?:for|host)\s*=\s*"?([^;,"]*)/gi)];
  return [headers.get('host') ?? '', ...listed, ...forwarded.map(([, party = '']) => party)];
}

function whyNotLocal(environment: Environment, headers: RequestHeaders): WhyOff | null {
  if (environment.TOKENBILL_PUBLIC_URL) return 'public';
  if (!isLoopback(environment.TOKENBILL_LISTEN_HOST ?? '')) return 'not-loopback';
  return partiesOf(headers).every((party) => isLoopback(splitAuthority(party.trim()).host)) ? null : 'proxied';
}

export function probeAccess(environment: Environment, headers: RequestHeaders): ProbeAccess {
  const because = whyNotLocal(environment, headers);
  if (!because) return { mode: 'local' };
  const hosts = environment.TOKENBILL_PROBE_HOSTS?.split(/[\s,]+/).filter(Boolean) ?? [];
  return hosts.length > 0 ? { mode: 'listed', hosts } : { mode: 'off', because };
}

function isListed(entry: string, url: URL): boolean {
  const { host, port } = splitAuthority(entry);
  const urlPort = url.port || (url.protocol === 'https:' ? '443' : '80');
  return host === bareHostname(url.hostname) && (port === undefined || port === urlPort);
}

export function assertMayProbe(access: ProbeAccess, url: URL): void {
  if (access.mode === 'off') throw new InputError('Probes are off on this server. Run tokenbill probe yourself.');
  if (access.mode === 'listed' && !access.hosts.some((entry) => isListed(entry, url))) {
    throw new InputError('This server probes only the hosts that its operator lists. Run tokenbill probe yourself.');
  }
}
