// Too large for the first page load: import this only from code that loads on demand.
import enginesFile from '../../data/engine-launch.json';
import recipesFile from '../../data/launch-recipes.json';
import runsFile from '../../data/launch-runs.json';
import type { EngineLaunchFile, Recipe, RunsFile } from './schema';

export const ENGINE_LAUNCH = enginesFile as unknown as EngineLaunchFile;

/** By model id. */
export const RECIPES = new Map(Object.entries(recipesFile.models as Record<string, Recipe>));

export const RUN_SETTINGS = runsFile as unknown as RunsFile;
