/** The browser tests' server is started with it. */
export const PROBE_SECRET = 'secret-of-the-browser-tests';
