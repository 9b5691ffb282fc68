import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { SILENT } from '../jobs/context';
import { demand } from '../jobs/execute';
import { digest } from '../jobs/files';
import { cachePath } from '../jobs/folders';
import type { Environment, Host } from '../jobs/host';
import { mirror } from '../jobs/mirror';
import { shell } from '../jobs/shell-text';
import { resourcePath } from '../resources';
import type { Toolchain } from './family';
import { ahead } from './search-paths';

/**
 * Compiles a folder of resources/ into a library on the toolchain's host, once. Gives a function that adds it to an
 * environment, to be preloaded. `host` is the same host, outside any container.
 */
export async function preloader(
  host: Host,
  toolchain: Toolchain,
  name: string,
  compiler: string[],
): Promise<(env: Environment) => Environment> {
  const [source, library] = [resourcePath(name), `libportwright-${name}.so`];
  const files = readdirSync(source);
  const texts = files.map((file) => readFileSync(path.join(source, file), 'latin1'));
  const cwd = `${host.copies ?? cachePath()}/${name}/${digest([texts, compiler, toolchain.source, toolchain.version])}`;
  await mirror(source, files, host, cwd, SILENT);
  const script = `[ -f ${library} ] || { "$@" -O1 -shared -fPIC -o $$.so -ldl && mv $$.so ${library}; }`;
  await demand(toolchain.host, `compile ${library}`, { argv: shell(script, ...compiler), cwd, env: toolchain.env });
  // LD_PRELOAD cannot hold a path with a space, and the library path does not outlast every launcher.
  return (env) => ({
    ...env,
    ...ahead(env, 'LD_LIBRARY_PATH', cwd),
    ...ahead(env, 'LD_PRELOAD', /[\s:]/.test(cwd) ? library : `${cwd}/${library}`),
  });
}
