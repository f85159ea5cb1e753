import { choose } from '../advice/choice';
import { unique } from '../base/collections';
import type { Plan } from '../plan/plan';
import { staircaseAtCadence } from './flips';

const CADENCES = [0, 1, 2, 4, 8, 15, 30, 60];
const COLUMNS_PER_DECADE = 30;
/** A lead that is gone before traffic triples comes from buying whole GPUs, and says nothing of the engine. */
const LEAST_WIDTH = 3;

/** A stretch of volume, in output tokens per month. */
export interface Zone {
  from: number;
  to: number;
  /** Null is too close to call: the bills are level, or the lead changes hands with each GPU. */
  engine: string | null;
}

export interface WinnerMap {
  /** The volume axis runs between these powers of ten. */
  decades: { from: number; to: number };
  rows: { modelChangesPerMonth: number; zones: Zone[] }[];
}

/** `isOutright` where the engine is cheapest with no rule of thumb to help it. */
type Sample = Zone & { isOutright: boolean };

function joined(samples: readonly Sample[]): Sample[] {
  const result: Sample[] = [];
  for (const sample of samples) {
    const last = result.at(-1);
    if (last?.engine !== sample.engine) result.push({ ...sample });
    else Object.assign(last, { to: sample.to, isOutright: last.isOutright || sample.isOutright });
  }
  return result;
}

/** Keeps the two widest stretches in which one engine is never beaten, and sometimes wins outright. The rest is too close to call. */
export function zonesOf(samples: readonly Sample[]): Zone[] {
  const stretches = joined(samples);
  const leads = stretches
    .filter(({ from, to, isOutright }) => isOutright && to >= from * LEAST_WIDTH)
    .sort((a, b) => b.to / b.from - a.to / a.from)
    .slice(0, 2);
  return joined(stretches.map((stretch) => (leads.includes(stretch) ? stretch : { ...stretch, engine: null })));
}

/** Who wins over volume and cadence. The user's own cadence is a row, and their volume a sample, so it never contradicts the verdict. */
export function winnerMap(plan: Plan): WinnerMap {
  const { usage } = plan;
  const here = Math.log10(usage.outputTokensPerMonth);
  const from = Math.min(Math.max(8, Math.ceil(here + 0.3) - 4), Math.floor(here - 0.3));
  const decades = { from, to: from + 4 };
  const volumeAt = (column: number) => 10 ** (from + column / COLUMNS_PER_DECADE);
  const usersColumn = Math.floor((here - from) * COLUMNS_PER_DECADE);

  const cadences = unique([...CADENCES, usage.modelChangesPerMonth]).sort((a, b) => b - a);
  const rows = cadences.map((modelChangesPerMonth) => {
    const staircase = staircaseAtCadence(plan, modelChangesPerMonth);
    const samples = Array.from({ length: (decades.to - from) * COLUMNS_PER_DECADE }, (_, column): Sample => {
      const volume = column === usersColumn ? usage.outputTokensPerMonth : volumeAt(column + 0.5);
      const { offer, tieBreak } = choose(staircase, volume, plan);
      const engine = offer?.sizing.server.engine.id ?? null;
      return {
        from: volumeAt(column),
        to: volumeAt(column + 1),
        engine,
        isOutright: offer !== null && tieBreak === null,
      };
    });
    return { modelChangesPerMonth, zones: zonesOf(samples) };
  });
  return { decades, rows };
}
