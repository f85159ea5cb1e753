import { isRecord } from '../base/collections';
import { type Contents, MIGRATIONS, type Migration } from './migrations';
import { patched, patchFrom } from './patch';
import { damagedLink } from './token';
import { BASE_SCENARIO, BASE_SURROUNDINGS } from './version-1';

const migrated = (contents: Contents, migrations: readonly Migration[]): Contents =>
  migrations.reduce((older, migration) => migration(older), contents);

/** The base goes through the migrations too, or it would bring a removed field back into new links. */
const baseAfter = (migrations: readonly Migration[]): Contents =>
  migrated({ ...BASE_SURROUNDINGS, scenario: BASE_SCENARIO, pinned: null }, migrations);

/** What a link of the newest version stores: how its contents differ from the base. */
export function pack(contents: Contents, migrations = MIGRATIONS): unknown {
  const base = baseAfter(migrations);
  return patchFrom(base, { ...contents, pinned: contents.pinned && patchFrom(base.scenario, contents.pinned) });
}

/** The contents of a link of any version, as the newest would have them. */
export function unpack(stored: unknown, version: number, migrations = MIGRATIONS): Contents {
  if (!isRecord(stored) || !isRecord(stored.scenario)) throw damagedLink();
  const base = baseAfter(migrations.slice(0, version - 1));
  const contents = patched(base, stored) as Contents;
  const pinned = contents.pinned && patched(base.scenario, contents.pinned);
  return migrated({ ...contents, pinned }, migrations.slice(version - 1));
}
