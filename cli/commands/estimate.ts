import type { Command } from 'commander';

export function addEstimateCommand(program: Command): void {
  program.command('estimate', { hidden: true }).action(() => program.error('tokenbill: estimate is not built yet'));
}
