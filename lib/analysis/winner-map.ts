import { choose } from '../advice/choice';
import { unique } from '../base/collections';
import type { Plan } from '../plan/plan';
import { staircaseAtCadence } from './flips';

const CADENCES = [0, 0.5, 1, 2, 4, 8, 15, 30, 60];
const COLUMNS_PER_DECADE = 50;

/** A stretch of volume, in output tokens a month, that one engine wins. */
interface WinnerStretch {
  from: number;
  to: number;
  engine: string | null;
  /** A rule of thumb chose, not the money. */
  isByRule: boolean;
}

export interface WinnerMap {
  /** The volume axis runs between these powers of ten. */
  decades: { from: number; to: number };
  rows: { modelChangesPerMonth: number; stretches: WinnerStretch[] }[];
}

/** Who wins over volume and cadence. The user's own cadence is a row, and their volume a sample, so it agrees with the verdict. */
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
    const stretches: WinnerStretch[] = [];
    for (let column = 0; column < (decades.to - from) * COLUMNS_PER_DECADE; column++) {
      const outputTokensPerMonth = column === usersColumn ? usage.outputTokensPerMonth : volumeAt(column + 0.5);
      const { offer, tieBreak } = choose(staircase, outputTokensPerMonth, plan);
      const engine = offer?.sizing.setup.engine.id ?? null;
      const isByRule = tieBreak !== null;
      const last = stretches.at(-1);
      if (last?.engine === engine && last.isByRule === isByRule) last.to = volumeAt(column + 1);
      else stretches.push({ from: volumeAt(column), to: volumeAt(column + 1), engine, isByRule });
    }
    return { modelChangesPerMonth, stretches };
  });
  return { decades, rows };
}
