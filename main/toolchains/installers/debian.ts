import { WorkError } from '../../errors';
import type { JobContext } from '../../jobs/context';
import { ask, lastWords, runJob } from '../../jobs/execute';
import { localHost } from '../../jobs/local';
import type { Source } from '../installer';

async function hasDebianPackages(packages: string[]): Promise<boolean> {
  const { code, stdout } = await ask(localHost, { argv: ['dpkg-query', '-W', '-f=${db:Status-Status} ', ...packages] });
  return code === 0 && /^(installed )+$/.test(stdout.toString());
}

/** Installs system packages, as root or through a `sudo` that needs no password; otherwise it says what to run. */
async function installDebian(packages: string[], context: JobContext): Promise<void> {
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '--non-interactive'];
  const apt = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '-o', 'DPkg::Lock::Timeout=600'];
  await runJob(localHost, { argv: [...apt, 'update'] }, context);
  const result = await runJob(
    localHost,
    { argv: [...apt, 'install', '--yes', '--no-install-recommends', ...packages] },
    context,
  );
  if (result.code !== 0) {
    throw new WorkError(
      `The install failed: ${lastWords(result)}\nRun \`sudo apt-get install ${packages.join(' ')}\`, or your system's equivalent.`,
    );
  }
}

export const fromDebian = (packages: string[]): Source => ({
  destination: () => '/usr',
  installed: () => hasDebianPackages(packages),
  install: (context) => installDebian(packages, context),
});
