import { UsageError } from '../errors';
import type { JobContext } from '../jobs/context';
import type { Installer } from '../toolchains/installer';
import { INSTALLERS } from '../toolchains/installers';
import type { SetupPlan } from './types';

export const SETUP_NAMES = INSTALLERS.map(({ name }) => name);

function installerOf(name: string): Installer {
  const installer = INSTALLERS.find((one) => one.name === name);
  if (!installer)
    throw new UsageError(`There is nothing named "${name}" to set up. Use one of: ${SETUP_NAMES.join(', ')}.`);
  return installer;
}

export async function setupPlan(name: string): Promise<SetupPlan> {
  const installer = installerOf(name);
  const { what, size, licence } = installer;
  return { name, what, size, licence, destination: installer.destination(), installed: await installer.installed() };
}

/** Installs a toolchain on this machine, unless it is there. The caller shows `setupPlan` first. */
export async function setup(name: string, context: JobContext): Promise<void> {
  const installer = installerOf(name);
  if (!(await installer.installed())) await installer.install(context);
}
