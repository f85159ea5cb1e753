import { InputError } from '@/lib/base/input-error';

const originOf = (address: string): string | null => (URL.canParse(address) ? new URL(address).origin : null);

/** The origin in `TOKENBILL_PUBLIC_URL`. Read on each call, so that one build serves any address. */
export function configuredPublicUrl(): string | null {
  const address = process.env.TOKENBILL_PUBLIC_URL?.trim();
  if (!address) return null;
  const origin = /^https?:\/\/[^/?#@]+\/*$/i.test(address) && originOf(address);
  if (origin) return origin;
  throw new InputError('TOKENBILL_PUBLIC_URL must be an address without a path, such as https://tokenbill.example.com');
}

/** Where readers reach the app: the configured address, else the one that this request came to. */
export function publicUrlFor(headers: Pick<Headers, 'get'>): string {
  const scheme = headers.get('x-forwarded-proto')?.startsWith('https') ? 'https' : 'http';
  return configuredPublicUrl() ?? originOf(`${scheme}://${headers.get('host') ?? ''}`) ?? 'http://localhost';
}
