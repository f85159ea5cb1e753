import { recentCache } from '../base/cache';
import { canonicalJson, unique } from '../base/collections';
import type { Engine, Gpu } from '../catalog/schema';
import { isOwn } from '../performance/choose-curve';
import { kvPrecisionOf } from '../performance/footprint';
import { offloadBytesOf } from '../performance/memory';
import { kvPoolBytes } from '../performance/pool';
import { type Profile, profileOf } from '../performance/profile';
import { isSpeculative, layoutOf, type Server, serverOfRun } from '../performance/server';
import { serverObstacle } from '../performance/support';
import { type Context, plainServerOf } from './context';
import { layoutsOf } from './layouts';

/** An engine, a GPU, a count and a layout. A plan lists it once, at the best of its draft lengths. */
export interface Setup {
  key: string;
  gpusPerReplica: number;
  /** In rising draft length. */
  profiles: Profile[];
  /** Others are tried unasked, and are not worth a line among those ruled out if they cannot even start. */
  isExpected: boolean;
}

/** Longer drafts gain little more, and one token still helps at loads where three no longer do. */
const DRAFT_LENGTHS = [0, 1, 3];

export function keyOf(server: Server): string {
  const { engine, gpu, gpusPerReplica, split } = server;
  return `${engine.id}/${gpu.id}/${gpusPerReplica}/${layoutOf(server)}${split ? canonicalJson(split) : ''}`;
}

/** Histories fill the memory, so they get the smaller cache, whatever a run of short prompts used, and the host's memory. */
function forSessions(layout: Server, { scenario: { allow, fleet } }: Context): Server {
  const server = { ...layout, kvPrecision: kvPrecisionOf(layout) };
  const offloading = { ...server, offloadBytes: offloadBytesOf(server, fleet.hostMemoryGbPerGpu) };
  const addsRoom = offloading.offloadBytes > kvPoolBytes(server);
  return allow.cpuOffload && !server.split && addsRoom && !serverObstacle(offloading) ? offloading : server;
}

function profilesOf(layout: Server, context: Context): Profile[] {
  const { model, curves, scenario } = context;
  const { allow, pin } = scenario;
  const withDraft = (draftTokens: number) => {
    const server = { ...layout, draftTokens };
    return profileOf(context.sessions ? forSessions(server, context) : server, curves);
  };
  const plain = withDraft(0);
  const runs = plain.isBorrowed ? [] : plain.anchors.map(({ run }) => run);
  if (runs.length === 0 && (plain.obstacle || plain.costs.kvPoolBytes === 0)) return [plain];
  const isAsRun = pin.source || layout.split || runs.some(isOwn);
  if (isAsRun && layout.contextRanks > 1 && !runs.some(({ ranks }) => ranks)) return [];
  const mayDraft =
    allow.speculativeCurves && model.draft && (model.draft.from !== 'third-party' || allow.thirdPartyDraft);
  const wereRun = runs
    .filter((run) => allow.speculativeCurves || isOwn(run) || !isSpeculative(run))
    .map((run) => serverOfRun(run, model).draftTokens);
  const lengths = isAsRun && runs.length > 0 ? wereRun : mayDraft ? [...DRAFT_LENGTHS, ...wereRun] : [0];
  return unique(lengths)
    .sort((a, b) => a - b)
    .map((draftTokens) => (draftTokens ? withDraft(draftTokens) : plain));
}

function setupsOn(gpu: Gpu, engine: Engine, context: Context): Setup[] {
  const { precision, fleet } = context.scenario;
  const plain = plainServerOf(context, engine, gpu);
  const asRun = context.curves
    .filter((run) => run.gpu === gpu.id && run.engine === engine.id && run.precision === precision)
    .map((run) => ({ ...serverOfRun(run, context.model), kvPrecision: plain.kvPrecision }));
  const tried = engine.ownCurvesOnly ? [] : layoutsOf(plain, fleet.existing?.gpu === gpu.id ? fleet.existing.count : 0);
  const layouts = new Map([...tried, ...asRun].map((layout) => [keyOf(layout), layout]));
  return [...layouts].flatMap(([key, layout]): Setup | [] => {
    const isExpected = asRun.includes(layout) || layoutOf(layout) === 'tensor-parallel';
    if (!isExpected && (serverObstacle(layout) || kvPoolBytes(layout) === 0)) return [];
    return { key, gpusPerReplica: layout.gpusPerReplica, profiles: profilesOf(layout, context), isExpected };
  });
}

const recentSetups = recentCache<Map<string, Setup[]>>(6);

/** Every set-up of the scenario's engines and GPUs. None depends on the request shape or the target. */
export function setupsOf(context: Context): Setup[] {
  const { precision, kvPrecision, fleet } = context.scenario;
  // The curves stand for the model, its checkpoint, the pinned source and what is allowed.
  const inputs = [precision, kvPrecision, fleet.existing, context.sessions && [fleet.hostMemoryGbPerGpu]];
  const known = recentSetups(context.curves, inputs, () => new Map());
  return context.gpus.flatMap((gpu) =>
    context.engines.flatMap((engine) => {
      const key = `${gpu.id} ${engine.id}`;
      if (!known.has(key)) known.set(key, setupsOn(gpu, engine, context));
      const mostGpus = context.mostGpusPerReplica?.[gpu.id] ?? Infinity;
      return known.get(key)?.filter(({ gpusPerReplica }) => gpusPerReplica <= mostGpus) ?? [];
    }),
  );
}
