import { dirname } from 'node:path';
import { Command } from 'commander';
import { version } from '../package.json';
import { addCompareCommand } from './commands/compare';
import { addEstimateCommand } from './commands/estimate';
import { addImportCommand } from './commands/import';
import { addPlanCommand } from './commands/plan';
import { addProbeCommand } from './commands/probe';
import { addServeCommand } from './commands/serve';
import { addTrafficCommand } from './commands/traffic';
import { printNote } from './output';

// This file is bundled into dist/, one level below the package root.
process.env.TOKENBILL_ROOT = dirname(__dirname);

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

const program = new Command('tokenbill')
  .description('What serving an open LLM costs per million tokens, and which engine to run')
  .version(version);

addPlanCommand(program);
addCompareCommand(program);
addEstimateCommand(program);
addProbeCommand(program);
addImportCommand(program);
addTrafficCommand(program);
addServeCommand(program);

program.parseAsync().catch((error: unknown) => {
  printNote(`tokenbill: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
});
