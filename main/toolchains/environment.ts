import { WorkError } from '../errors';
import type { EnvironmentSource } from '../jobs/config-schema';
import { inContainer } from '../jobs/container';
import { ask, lastWords } from '../jobs/execute';
import type { Environment, Host } from '../jobs/host';
import { parseEnvironment, quote } from '../jobs/shell-text';
import { BUILD_VARIABLE, isCondaTool } from './isolation';
import { ahead } from './search-paths';

const SET_UP_SECONDS = 120;

// `module` is a shell function that only login shells define.
const START_MODULES = `for file in "$MODULESHOME/init/bash" /etc/profile.d/{z00_lmod,lmod,modules}.sh \
    /usr/share/{lmod/lmod,modules,Modules}/init/bash; do
  type module >/dev/null 2>&1 && break
  if [ -r "$file" ]; then asked=$MODULEPATH; . "$file"; export MODULEPATH=\${asked:-$MODULEPATH}; fi
done
type module >/dev/null 2>&1 || { echo 'neither Lmod nor Environment Modules is installed'; exit 1; }
[ -z "$LOADEDMODULES" ] || { module purge; module reset; } >/dev/null 2>&1`;

function setUpScript({ modules, conda, script, scriptArgs = [] }: EnvironmentSource): string[] {
  const lines: string[] = [];
  if (modules?.length) {
    lines.push(START_MODULES, ...modules.map((line) => `module load ${quote(...line.trim().split(/\s+/))} || exit`));
  }
  if (conda) {
    lines.push(
      `export CONDA_PREFIX=${quote(conda)} CONDA_SHLVL=1`,
      '[ -d "$CONDA_PREFIX/conda-meta" ] || { echo "it is not a conda environment"; exit 1; }',
      'export PATH="$CONDA_PREFIX/bin:$PATH"',
      'for file in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do [ ! -r "$file" ] || . "$file"; done',
    );
  }
  // A sourced script sees its caller's arguments, so it gets exactly its own.
  if (script) lines.push(`set -- ${quote(...scriptArgs)}`, `. ${quote(script)} || exit`);
  return lines;
}

export function describeSource({ modules, conda, script, image, prefixes }: EnvironmentSource): string {
  const parts = [
    image && `image ${image}`,
    modules?.length && `module load ${modules.join(' ')}`,
    conda && `conda environment ${conda}`,
    script,
    prefixes?.join(', '),
  ];
  return parts.filter(Boolean).join('; ') || 'PATH';
}

function withPrefixes(env: Environment, prefixes: string[]): Environment {
  const below = (...names: string[]): string[] => prefixes.flatMap((prefix) => names.map((name) => prefix + name));
  return {
    ...env,
    ...ahead(env, 'PATH', ...below('/bin')),
    ...ahead(env, 'CPATH', ...below('/include')),
    ...ahead(env, 'LIBRARY_PATH', ...below('/lib', '/lib64')),
    ...ahead(env, 'LD_LIBRARY_PATH', ...below('/lib', '/lib64')),
    ...ahead(env, 'PKG_CONFIG_PATH', ...below('/lib/pkgconfig')),
    ...ahead(env, 'CMAKE_PREFIX_PATH', ...prefixes),
  };
}

/** Sets up a toolchain's environment on top of an isolated one, in a shell of its own, and gives what came of it. */
export async function loadEnvironment(
  outer: Host,
  base: Environment,
  source: EnvironmentSource,
  signal?: AbortSignal,
): Promise<{ host: Host; env: Environment }> {
  const host = source.image ? await inContainer(outer, source.image, base) : outer;
  let env = source.image ? await host.environment() : base;
  const lines = setUpScript(source);
  if (lines.length > 0) {
    // Braces with a redirection keep the script's chatter out of the variables, whatever descriptors it uses.
    const argv = ['bash', '--norc', '-c', `{\n${lines.join('\n')}\n} >&2\nexec /usr/bin/env -0`];
    const result = await ask(host, { argv, env, timeLimit: SET_UP_SECONDS }, { signal });
    if (result.code !== 0 || result.stdout.length === 0) {
      // Lmod follows its error with a page of advice.
      const cause =
        /^.*\berror\b.*(\n.+)?/im.exec(result.stderr.toString())?.[0].replace(/\s+/g, ' ') ?? lastWords(result);
      throw new WorkError(`Setting up ${describeSource(source)} failed: ${cause}`);
    }
    env = parseEnvironment(result.stdout.toString());
  }
  if (source.conda) {
    const own = Object.entries(env).filter(([name, value]) => !BUILD_VARIABLE.test(name) && !isCondaTool(value));
    // Conda's CFLAGS and LDFLAGS lead to its headers and libraries; search paths do that and leave a Makefile's flags alone.
    const [include, lib] = [`${source.conda}/include`, `${source.conda}/lib`];
    env = {
      ...Object.fromEntries(own),
      ...ahead(env, 'C_INCLUDE_PATH', include),
      ...ahead(env, 'CPLUS_INCLUDE_PATH', include),
      ...ahead(env, 'LIBRARY_PATH', lib),
      ...ahead(env, 'LD_LIBRARY_PATH', lib),
    };
  }
  if (source.prefixes?.length) env = withPrefixes(env, source.prefixes);
  return { host, env: { ...env, ...source.variables } };
}
