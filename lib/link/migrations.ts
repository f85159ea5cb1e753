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

/** Each value keeps an older link's meaning, and so may differ from today's default. */
const ADDED_IN_VERSION_3 = {
  allow: { cpuOffload: false, thirdPartyDraft: false },
  fleet: { hostMemoryGbPerGpu: null, hasSpareMachine: false },
  forecast: { months: 12, growthPerMonth: 0 },
  ownership: { upkeepHoursPerServer: 0 },
  prices: { committedGpuHourUsd: {}, closedModel: null, listedClosed: null, seatUsdPerMonth: null },
  speculation: { acceptance: null },
  traffic: { use: null },
};

const ofEachScenario =
  (migrate: (scenario: unknown) => unknown): Migration =>
  (contents) => ({
    ...contents,
    scenario: migrate(contents.scenario),
    pinned: contents.pinned && migrate(contents.pinned),
  });

const toVersion2 = ofEachScenario((scenario) => patched(scenario, ADDED_IN_VERSION_2));
const toVersion3 = ofEachScenario((scenario) => patched(scenario, ADDED_IN_VERSION_3));

/** The first goes from version 1 to 2. Add one when a field is added, renamed, removed or changes its meaning. */
export const MIGRATIONS: readonly Migration[] = [toVersion2, toVersion3];

export const LINK_VERSION = MIGRATIONS.length + 1;
