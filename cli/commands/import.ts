import type { Command } from 'commander';

export function addImportCommand(program: Command): void {
  program.command('import', { hidden: true }).action(() => program.error('tokenbill: import is not built yet'));
}
