import { version } from '@/package.json';
import { allCurves } from '@/server/benchmarks';

export const dynamic = 'force-dynamic';

/** Healthy means able to plan, so this fails when the benchmark files are missing or damaged. */
export function GET() {
  return Response.json(
    { status: 'ok', version, curves: allCurves().length },
    { headers: { 'cache-control': 'no-store' } },
  );
}
