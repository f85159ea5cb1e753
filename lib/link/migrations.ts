import { patched } from './patch';

/** What a link holds: `scenario`, `pinned` (null if there is none), `efforts` and `benchmarksDate`. */
export type Contents = Record<string, unknown>;

/** Takes a link's contents from one version to the next. It must be pure and, once released, never change. */
export type Migration = (contents: Contents) => Contents;

/** Version 1 always stated its server size. */
const ADDED_IN_VERSION_2 = {
  allow: { disaggregatedCurves: false, gpus: [] },
  ownership: { fitsServerToFleet: false },
  budgetUsdPerMonth: null,
  compareWith: [],
};

const toVersion2: Migration = (contents) => ({
  ...contents,
  scenario: patched(contents.scenario, ADDED_IN_VERSION_2),
  pinned: contents.pinned && patched(contents.pinned, ADDED_IN_VERSION_2),
});

/** The first goes from version 1 to 2. Add one when a field is added, renamed, removed or changes its meaning. */
export const MIGRATIONS: readonly Migration[] = [toVersion2];

export const LINK_VERSION = MIGRATIONS.length + 1;
