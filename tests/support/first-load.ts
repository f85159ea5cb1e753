import { gzipSync } from 'node:zlib';

export const BYTE_TARGETS_KB = {
  '/': 280,
  // The four widgets share one script.
  '/embed/cost': 230,
};

/**
 * All that a page needs to answer an edit: every script that its HTML names, gzipped, less the polyfills that only old
 * browsers fetch. A browser test holds back every other script, and still gets its answer.
 */
export async function firstLoadKb(pageUrl) {
  const html = await (await fetch(pageUrl)).text();
  const legacy = html.match(/<script[^>]*noModule[^>]*>/gi)?.join() ?? '';
  const scripts = new Set(
    html.match(/static\/(?:[\w-]+\/)*chunks\/[\w.~-]+\.js/g)?.filter((path) => !legacy.includes(path)),
  );
  if (scripts.size === 0) throw new Error(`${pageUrl} names no scripts`);
  let bytes = 0;
  for (const path of scripts) {
    const response = await fetch(new URL(`/_next/${path}`, pageUrl));
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    bytes += gzipSync(Buffer.from(await response.arrayBuffer())).length;
  }
  return bytes / 1000;
}
