import { chmod, mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { WorkError } from '../../errors';
import type { JobContext } from '../../jobs/context';
import { lastWords, runJob } from '../../jobs/execute';
import { findPrograms } from '../../jobs/files';
import { dataPath } from '../../jobs/folders';
import { localHost } from '../../jobs/local';
import type { Source } from '../installer';

const MICROMAMBA = 'https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-';

/** A program that can create conda environments: the user's own, or else micromamba from its makers. */
async function packageManager({ signal, output }: JobContext): Promise<string> {
  const own = dataPath('bin', 'micromamba');
  const names = ['micromamba', own, 'mamba', 'conda'];
  const [found] = (await findPrograms(localHost, await localHost.environment(), names)).values();
  if (found) return found;

  const address = process.env.PORTWRIGHT_MICROMAMBA_URL ?? MICROMAMBA + (process.arch === 'arm64' ? 'aarch64' : '64');
  output({ kind: 'step', text: `Fetching micromamba (18 MB, BSD 3-Clause licence) from ${address}` });
  const failed = (cause: string): never => {
    signal?.throwIfAborted();
    throw new WorkError(`Could not fetch micromamba: ${cause}. Put micromamba or conda on PATH and try again.`);
  };
  const response = await fetch(address, { signal }).catch((error) => failed(error.cause?.message ?? error.message));
  if (!response.ok) failed(`the server answered ${response.status}`);
  const bytes = await response.arrayBuffer().catch((error) => failed(error.message));
  await mkdir(path.dirname(own), { recursive: true });
  await writeFile(`${own}.part`, new Uint8Array(bytes));
  await chmod(`${own}.part`, 0o755);
  await rename(`${own}.part`, own);
  return own;
}

/** Conda writes a package's record once its files are in place. */
async function hasCondaPackages(prefix: string, specs: string[]): Promise<boolean> {
  const records = existsSync(`${prefix}/conda-meta`) ? await readdir(`${prefix}/conda-meta`) : [];
  return specs.every((spec) => records.some((record) => record.startsWith(`${spec.replace('=', '-')}`)));
}

/** Creates a conda environment from conda-forge, or adds what it lacks. A new one is never left half made. */
async function installConda(prefix: string, specs: string[], context: JobContext): Promise<void> {
  const isNew = !existsSync(prefix);
  const action = existsSync(`${prefix}/conda-meta`) ? 'install' : 'create';
  const options = ['--yes', '--prefix', prefix, '--override-channels', '-c', 'conda-forge'];
  try {
    const result = await runJob(
      localHost,
      { argv: [await packageManager(context), action, ...options, ...specs] },
      context,
    );
    if (result.code !== 0)
      throw new WorkError(
        `The install failed: ${lastWords(result)}\nCheck the network and the free disk space, and try again.`,
      );
  } catch (error) {
    if (isNew) await rm(prefix, { recursive: true, force: true });
    throw error;
  }
}

/** An environment of that name in the user's data folder. */
export function fromConda(name: string, specs: string[]): Source {
  const destination = (): string => dataPath('toolchains', name);
  return {
    destination,
    installed: () => hasCondaPackages(destination(), specs),
    install: (context) => installConda(destination(), specs, context),
  };
}
