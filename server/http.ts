import type { FieldFault } from '@/lib/scenario/parse';

/** How every route says no. */
export function refusal(status: number, ...faults: FieldFault[]): Response {
  const error = faults.map(({ field, message }) => `${field}: ${message}`).join('\n');
  return Response.json({ error, faults }, { status });
}

/** Null as soon as the body proves larger than `maxBytes`, whether or not it declared its length. */
export async function readBody(request: Request, maxBytes: number): Promise<Uint8Array | null> {
  if (Number(request.headers.get('content-length')) > maxBytes) return null;
  const chunks: Uint8Array[] = [];
  const reader = request.body?.getReader();
  let bytes = 0;
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    bytes += read.value.length;
    if (bytes > maxBytes) return null;
    chunks.push(read.value);
  }
  return Buffer.concat(chunks);
}
