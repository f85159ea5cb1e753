import ipaddr from 'ipaddr.js';
import { InputError } from '../base/input-error';

/** Every address of a host name. */
export type Resolver = (hostname: string) => Promise<string[]>;

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const FORBIDDEN_RANGES = [
  '169.254.0.0/16', // link-local, where most clouds serve instance credentials
  'fe80::/10',
  '100.100.100.200/32', // Alibaba Cloud
  '168.63.129.16/32', // Azure
  '192.0.0.192/32', // Oracle Cloud
  'fd00:ec2::/32', // AWS
  'fd20:ce::254/128', // Google Cloud
  '64:ff9b:1::/48', // local NAT64, which may hide an IPv4 address at any offset
  '2001::/32', // Teredo
  '0.0.0.0/8',
  '::/128',
  '224.0.0.0/3', // multicast, reserved and broadcast
  'ff00::/8',
].map((range) => ipaddr.parseCIDR(range));

const METADATA_NAMES = /^(metadata|metadata\.google\.internal|metadata\.goog|instance-data(\..+)?)$/;

/** IPv6 ranges that carry an IPv4 address, with the byte at which it starts. */
const IPV4_CARRIERS = Object.entries({
  '::ffff:0:0/96': 12,
  '::ffff:0:0:0/96': 12,
  '::/96': 12,
  '64:ff9b::/96': 12,
  '2002::/16': 2,
}).map(([range, offset]) => ({ range: ipaddr.parseCIDR(range), offset }));

const isIn = (address: Address, range: [Address, number]): boolean =>
  address.kind() === range[0].kind() && address.match(range);

function unwrap(address: Address): Address {
  const carrier = address.range() !== 'loopback' && IPV4_CARRIERS.find(({ range }) => isIn(address, range));
  return carrier ? ipaddr.fromByteArray(address.toByteArray().slice(carrier.offset, carrier.offset + 4)) : address;
}

function isForbidden(text: string): boolean {
  if (!ipaddr.isValid(text)) return true;
  const address = unwrap(ipaddr.parse(text));
  return FORBIDDEN_RANGES.some((range) => isIn(address, range));
}

/** Without the brackets of IPv6 or the dot that may end a name. */
export const bareHostname = (hostname: string): string => hostname.replace(/^\[|\]$|\.$/g, '').toLowerCase();

export function isLoopback(hostname: string): boolean {
  const host = bareHostname(hostname);
  return host === 'localhost' || (ipaddr.isValid(host) && ipaddr.process(host).range() === 'loopback');
}

const PRIVATE_RANGES = ['loopback', 'unspecified', 'private', 'uniqueLocal', 'carrierGradeNat'];
/** A name with no dot, or under a domain that is reserved for private networks. */
const PRIVATE_NAMES = /^[^.]+$|\.(localhost|local|internal|home\.arpa)$/;

/** Whether a host is on this machine or its own network, by its name alone. */
export function isPrivate(hostname: string): boolean {
  const host = bareHostname(hostname);
  return ipaddr.isValid(host) ? PRIVATE_RANGES.includes(ipaddr.process(host).range()) : PRIVATE_NAMES.test(host);
}

/**
 * The addresses that a probe of this URL may connect to. The caller must use these and never resolve the name again,
 * or it could change in between. One forbidden address condemns the whole name.
 */
export async function checkedAddresses(url: URL, resolve: Resolver): Promise<string[]> {
  // The URL parser has already turned octal, hexadecimal and integer spellings into dotted decimal.
  const host = bareHostname(url.hostname);
  const refusal = new InputError('That is a link-local, metadata or reserved address, which a probe never contacts.');
  if (METADATA_NAMES.test(host)) throw refusal;
  const addresses = ipaddr.isValid(host) ? [host] : await resolve(url.hostname);
  if (addresses.length === 0 || addresses.some(isForbidden)) throw refusal;
  return addresses;
}
