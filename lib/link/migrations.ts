/** Takes what a link holds, with its base filled in, from one version to the next. It must be pure. */
export type Migration = (contents: Record<string, unknown>) => Record<string, unknown>;

/** The first goes from version 1 to 2. Add one when a field is renamed, removed or changes its meaning. */
const MIGRATIONS: readonly Migration[] = [];

export const LINK_VERSION = MIGRATIONS.length + 1;

export function migrate(contents: Record<string, unknown>, version: number, migrations = MIGRATIONS) {
  return migrations.slice(version - 1).reduce((older, migration) => migration(older), contents);
}
