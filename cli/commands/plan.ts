import type { Command } from 'commander';

export function addPlanCommand(program: Command): void {
  program.command('plan', { hidden: true }).action(() => program.error('tokenbill: plan is not built yet'));
}
