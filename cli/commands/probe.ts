import type { Command } from 'commander';

export function addProbeCommand(program: Command): void {
  program.command('probe', { hidden: true }).action(() => program.error('tokenbill: probe is not built yet'));
}
