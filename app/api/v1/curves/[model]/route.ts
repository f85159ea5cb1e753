import { MODELS } from '@/lib/catalog/catalog';
import { curvesOfModel, leanCurvesOf } from '@/server/benchmarks';

export async function GET(request: Request, { params }: { params: Promise<{ model: string }> }) {
  const { model } = await params;
  if (!MODELS.some(({ id }) => id === model)) return new Response(null, { status: 404 });
  const isLean = new URL(request.url).searchParams.has('lean');
  return Response.json(isLean ? leanCurvesOf(model) : curvesOfModel(model), {
    headers: { 'cache-control': 'public, max-age=0, s-maxage=3600' },
  });
}
