import { MODELS } from '@/lib/catalog/catalog';
import { curvesOfModel } from '@/server/benchmarks';

export const dynamic = 'force-static';
export const dynamicParams = false;

export const generateStaticParams = () => MODELS.map(({ id }) => ({ model: id }));

export async function GET(_request: Request, { params }: { params: Promise<{ model: string }> }) {
  return Response.json(curvesOfModel((await params).model));
}
