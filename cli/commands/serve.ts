import type { Command } from 'commander';

export function addServeCommand(program: Command): void {
  program.command('serve', { hidden: true }).action(() => program.error('tokenbill: serve is not built yet'));
}
