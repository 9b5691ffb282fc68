import type { Command } from 'commander';
import type { SetupPlan } from '../../doctor/types';
import { WorkError } from '../../errors';
import { commandContext, printJson } from '../frame';

function planText({ name, what, size, licence, destination, installed }: SetupPlan): string {
  return `${name}${installed ? ' (installed)' : ''}: ${what}\n  Size:    ${size}\n  Licence: ${licence}\n  Place:   ${destination}`;
}

async function agrees(): Promise<boolean> {
  const { createInterface } = await import('node:readline/promises');
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  return /^y/i.test(await prompt.question('Install it? [y/N] ').finally(() => prompt.close()));
}

export function setupCommand(program: Command): void {
  program
    .command('setup')
    .description('install a toolchain, after showing its size and licence; with no name, list what can be installed')
    .argument('[name]', 'such as sycl')
    .option('-y, --yes', 'do not ask first')
    .option('--json', 'print one JSON object')
    .action(async (name: string | undefined, { yes, json }: { yes?: boolean; json?: boolean }) => {
      const { setup, SETUP_NAMES, setupPlan } = await import('../../doctor/setup');
      if (!name) {
        const plans = await Promise.all(SETUP_NAMES.map(setupPlan));
        return json ? printJson({ toolchains: plans }) : console.log(plans.map(planText).join('\n'));
      }
      const plan = await setupPlan(name);
      if (!plan.installed) {
        console.error(planText(plan));
        if (!yes && process.stdin.isTTY && !(await agrees())) throw new WorkError('Nothing was installed.');
        await setup(name, commandContext());
      }
      if (json) printJson({ ...plan, installed: true });
      else console.log(`${name} is installed in ${plan.destination}.`);
    });
}
