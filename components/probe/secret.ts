// The secret travels in the fragment, which browsers send to no server. It is kept in local storage, which belongs to
// one port: a cookie would go to every other server on this machine.

const STORAGE_KEY = 'tokenbill-probe-secret';
const IN_FRAGMENT = /^#probe-secret=(.+)$/;

/** For a browser that refuses storage. */
let unstored: string | null = null;

export function probeSecret(): string | null {
  try {
    return unstored ?? localStorage.getItem(STORAGE_KEY);
  } catch {
    return unstored;
  }
}

/** Moves the secret out of the address, so that it enters no link and no bookmark. */
export function takeSecretFromAddress(): void {
  const [, secret] = IN_FRAGMENT.exec(location.hash) ?? [];
  if (!secret) return;
  history.replaceState(history.state, '', location.pathname + location.search);
  try {
    localStorage.setItem(STORAGE_KEY, secret);
  } catch {
    unstored = secret;
  }
}

/** The address may be opened in this tab or in another. */
export function onSecretChange(listener: () => void): () => void {
  const events = ['storage', 'hashchange'];
  for (const event of events) addEventListener(event, listener);
  return () => {
    for (const event of events) removeEventListener(event, listener);
  };
}
