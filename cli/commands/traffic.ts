import type { Command } from 'commander';

export function addTrafficCommand(program: Command): void {
  program.command('traffic', { hidden: true }).action(() => program.error('tokenbill: traffic is not built yet'));
}
