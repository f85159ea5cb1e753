/** What a link holds: `scenario`, `pinned` (null if there is none), `efforts` and `benchmarksDate`. */
export type Contents = Record<string, unknown>;

/** Takes a link's contents from one version to the next. It must be pure and, once released, never change. */
export type Migration = (contents: Contents) => Contents;

/** The first goes from version 1 to 2. Add one when a field is added, renamed, removed or changes its meaning. */
export const MIGRATIONS: readonly Migration[] = [];

export const LINK_VERSION = MIGRATIONS.length + 1;
