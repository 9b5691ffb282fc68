import { WorkError } from '../errors';
import { readConfig } from '../jobs/config';
import { expandPatterns, findPrograms } from '../jobs/files';
import { configPath } from '../jobs/folders';
import type { Environment, Host } from '../jobs/host';
import { localHost } from '../jobs/local';
import { loadEnvironment } from '../toolchains/environment';
import type { Engine } from './types';

export interface Located {
  host: Host;
  env: Environment;
  program: string;
}

/** Finds an engine's program: where the user's config says, which may be in an image, or else on PATH or in its usual place. */
export async function locate(engine: Engine, signal?: AbortSignal): Promise<Located> {
  const settings = (await readConfig()).engines?.find(({ id }) => id === engine.id);
  const { host, env } = await loadEnvironment(localHost, await localHost.environment(), settings ?? {}, signal);
  const [onPath] = (await findPrograms(host, env, settings?.program ? [settings.program] : engine.programs)).values();
  const patterns = (engine.folders ?? []).flatMap((folder) => engine.programs.map((name) => `${folder}/${name}`));
  const program = onPath ?? (settings?.program ? undefined : (await expandPatterns(host, env, patterns))[0]);
  if (program) return { host, env, program };
  const where = `Put it on PATH, or say where it is under "engines" in ${configPath('config.json')}.`;
  throw new WorkError(`${settings?.program ?? engine.name} was not found. ${engine.howToGet} ${where}`);
}
