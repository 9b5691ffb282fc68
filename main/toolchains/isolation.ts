import path from 'node:path';
import { ask } from '../jobs/execute';
import type { Environment, Host } from '../jobs/host';
import { shell } from '../jobs/shell-text';
import { isBelow } from '../translate/build-files/tree';
import { entriesOf, SEARCH_PATH } from './search-paths';

/** These change what a user's Makefile does, so a build gets them only from its own settings. */
export const BUILD_VARIABLE = /^(CC|CXX|FC|F77|F90|F95|CPP|CMAKE_ARGS|(DEBUG_)?(C|CXX|CPP|F|FORTRAN|LD)FLAGS(_LD)?)$/;

/** These would steer a toolchain's set-up script or its choice of device. */
const STEERING_VARIABLE =
  /^(SETVARS_(COMPLETED|ARGS|CALL|VARS_PATH)|SHELLOPTS|BASH_ENV|ONEAPI_DEVICE_SELECTOR|SYCL_DEVICE_FILTER|ACPP_VISIBILITY_MASK|CCC_OVERRIDE_OPTIONS)$/;

/** Conda's compilers export their tools under names such as SIZE, HOST and BUILD, which Makefiles also use. */
export function isCondaTool(value: string): boolean {
  return /^(\/\S*\/)?\w+-conda(_\w+)?-linux-gnu(-[\w+-]+)?$/.test(value);
}

/** The folders on the search paths that hold a SYCL runtime, or an environment with a compiler of its own. */
async function loadedRuntimes(host: Host, env: Environment): Promise<string[]> {
  const folders = [...entriesOf(env.LD_LIBRARY_PATH), ...entriesOf(env.LD_PRELOAD).map(path.posix.dirname)];
  const script = `for folder; do
    for file in "$folder"/libsycl.so* "$folder"/libacpp-rt.so* "$folder"/../bin/*-conda-*-gcc; do
      if [ -e "$file" ]; then echo "$folder"; break; fi
    done
  done`;
  const prefixes = [env.CONDA_PREFIX, env.CMPLR_ROOT].filter(Boolean).map((prefix) => `${prefix}/lib`);
  const candidates = [...new Set([...folders, ...prefixes])];
  if (candidates.length === 0) return [];
  return (await ask(host, { argv: shell(script, ...candidates) })).stdout.toString().split('\n').filter(Boolean);
}

/** The installations that `env` has loaded. A shared prefix, such as /usr/local, counts only with its library folder. */
export async function loadedRoots(host: Host, env: Environment): Promise<string[]> {
  const shared = ['/', '/usr', '/usr/local', '/opt', '/tmp', env.HOME, `${env.HOME}/.local`];
  const roots = (await loadedRuntimes(host, env)).map((folder) => {
    const prefix = path.posix.dirname(folder);
    return /\/lib(64)?\/?$/.test(folder) && !shared.includes(prefix) ? prefix : folder;
  });
  const oneApi = env.SETVARS_COMPLETED && env.ONEAPI_ROOT ? [env.ONEAPI_ROOT.replace(/\/+$/, '')] : [];
  return [...oneApi, ...roots.filter((root) => !oneApi.some((outer) => isBelow(outer, root)))];
}

/** `env` with every trace of the installations at `roots` taken out. The user's own variables stay. */
export function isolate(env: Environment, roots: string[]): Environment {
  const foreign = (file: string): boolean => roots.some((root) => isBelow(root, file));
  const condaIsForeign = foreign(env.CONDA_PREFIX ?? '');
  const clean: Environment = {};
  for (const [name, value] of Object.entries(env)) {
    if (BUILD_VARIABLE.test(name) || STEERING_VARIABLE.test(name) || isCondaTool(value)) continue;
    if (condaIsForeign && /^_?CONDA_/.test(name)) continue;
    if (SEARCH_PATH.test(name)) {
      const kept = entriesOf(value).filter((entry) => !foreign(entry));
      if (kept.length > 0) clean[name] = kept.join(':');
    } else if (!foreign(value)) {
      clean[name] = value;
    }
  }
  return clean;
}
