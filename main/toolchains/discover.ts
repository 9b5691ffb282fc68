import path from 'node:path';
import { WorkError } from '../errors';
import type { EnvironmentSource, Profile } from '../jobs/config-schema';
import { ask, lastWords } from '../jobs/execute';
import { expandPatterns } from '../jobs/files';
import type { Environment, Host } from '../jobs/host';
import { shell } from '../jobs/shell-text';
import { isBelow } from '../translate/build-files/tree';
import { describeSource, loadEnvironment } from './environment';
import { FAMILIES } from './families';
import type { Family, Toolchain } from './family';
import { isolate } from './isolation';

/** A toolchain that should be there, and why it is not. */
export interface Broken {
  id: string;
  family?: Family;
  source: EnvironmentSource;
  problem: string;
}

export type Found = Toolchain | Broken;

export function isUsable(found: Found): found is Toolchain {
  return !('problem' in found);
}

/** What discovery starts from. */
export interface Ground {
  host: Host;
  /** The host's own environment, and the installations that are loaded in it. */
  inherited: Environment;
  roots: string[];
  signal?: AbortSignal;
}

interface Candidate {
  source: EnvironmentSource;
  /** A path, or a name to look for once the environment is loaded. */
  compiler: string;
}

/** `real` tells two names of one compiler apart from two compilers. */
type Opened = Found & { real?: string };

async function open(ground: Ground, { source, compiler }: Candidate, families: Family[]): Promise<Opened | undefined> {
  // A compiler that is simply on PATH keeps what its user loaded for it.
  const asLoaded = describeSource(source) === 'PATH';
  const foreign = ground.roots.filter((root) => !(asLoaded && isBelow(root, compiler)));
  try {
    const { host, env } = await loadEnvironment(ground.host, isolate(ground.inherited, foreign), source, ground.signal);
    const script = 'file=$(command -v "$1") || exit 99; echo "$file"; readlink -f "$file"; exec "$file" "$2"';
    const flag = families.find(({ compilers }) => compilers.includes(path.posix.basename(compiler)))?.versionFlag;
    const result = await ask(host, { argv: shell(script, compiler, flag ?? '--version'), env, timeLimit: 60 }, ground);
    if (result.code === 99) throw new WorkError(`${compiler} is not there after loading ${describeSource(source)}.`);
    const [file, real, ...said] = result.stdout.toString().split('\n');
    for (const family of families) {
      const version = family.version(`${said.join('\n')}\n${result.stderr}`);
      if (!version) continue;
      const answer = async (question?: string): Promise<string> =>
        question ? (await ask(host, { argv: shell(question, file), env }, ground)).stdout.toString() : '';
      const [listed, home] = await Promise.all([family.features, family.home].map(answer));
      const features = listed.match(/\S+/g) ?? [];
      return {
        id: family.id,
        family,
        version,
        compiler: file,
        source,
        host,
        env: { ...env, ...family.environment?.(file, source, env) },
        features,
        reached: [],
        real: `${home || real} ${features}`,
      };
    }
    if (result.code !== 0) throw new WorkError(`${file} does not start: ${lastWords(result)}`);
    return undefined;
  } catch (error) {
    if (!(error instanceof WorkError)) throw error;
    return { id: '', family: families.length === 1 ? families[0] : undefined, source, problem: error.message };
  }
}

export async function openProfile(ground: Ground, profile: Profile): Promise<Found> {
  const found = await open(ground, { source: profile, compiler: profile.compiler }, FAMILIES);
  const problem = `${profile.compiler} is not a compiler that Portwright knows. Name the compiler itself, not a wrapper.`;
  return { ...(found ?? { source: profile, problem }), id: profile.id };
}

const CONDA_ENVIRONMENTS = `ls -d "\${XDG_DATA_HOME:-$HOME/.local/share}"/portwright/toolchains/*; cat ~/.conda/environments.txt`;

/** Each match of the family's compiler patterns in the folders that a command lists, one a line. */
async function compilersIn({ host, inherited }: Ground, folders: string, family: Family): Promise<string[]> {
  const matches = family.compilers.map((pattern) => `ls -1dvr -- "$folder"/${pattern}`).join('; ');
  const script = `{ ${folders}; } | while IFS= read -r folder; do ${matches}; done`;
  return (await ask(host, { argv: shell(script), env: inherited })).stdout.toString().split('\n').filter(Boolean);
}

async function candidates(ground: Ground, family: Family): Promise<Candidate[]> {
  const { host, inherited } = ground;
  const { scripts = [], prefixes = [] } = family.places ?? {};
  const prefixOf = (compiler: string): string => path.posix.resolve(compiler, '../..');
  const [onPath, setUpScripts, inConda, inPrefixes] = await Promise.all([
    compilersIn(ground, `echo "$PATH" | tr : '\\n' | grep ^/`, family),
    scripts.length > 0 ? expandPatterns(host, inherited, scripts) : [],
    compilersIn(ground, `{ ${CONDA_ENVIRONMENTS}; } | sed 's,$,/bin,'`, family),
    prefixes.length > 0 ? compilersIn(ground, prefixes.map((one) => `ls -1dvr -- ${one}/bin`).join('; '), family) : [],
  ]);
  const fromConda = (compiler: string): Candidate => ({ source: { conda: prefixOf(compiler) }, compiler });
  const isOfConda = (compiler: string): boolean =>
    prefixOf(compiler) === inherited.CONDA_PREFIX || inConda.includes(compiler);
  return [
    ...onPath.map((compiler) => (isOfConda(compiler) ? fromConda(compiler) : { source: {}, compiler })),
    ...setUpScripts.map((script) => ({ source: { script }, compiler: family.compilers[0] })),
    ...inConda.map(fromConda),
    ...inPrefixes.map((compiler) => ({ source: { prefixes: [prefixOf(compiler)] }, compiler })),
  ];
}

/** Compilers differ by version, and Python environments by name. */
function labelOf({ family, version, compiler }: Toolchain): string {
  const folder = path.posix.basename(path.posix.resolve(compiler, '../..'));
  return family.isInterpreter ? folder.replace(/^\./, '').replace(/[^\w.+-]/g, '_') : version;
}

/** A family's toolchains, best first: what the user has on PATH, then scripts, conda environments and prefixes. */
export async function discoverFamily(ground: Ground, family: Family): Promise<Found[]> {
  const distinct = new Map((await candidates(ground, family)).map((one) => [JSON.stringify(one), one]));
  const opened = await Promise.all([...distinct.values()].map((candidate) => open(ground, candidate, [family])));
  const byCompiler = new Map<unknown, Found>();
  for (const found of opened) {
    if (!found || (family.isInterpreter && !(isUsable(found) && found.features.length > 0))) continue;
    const earlier = byCompiler.get(found.real);
    // A set-up script knows more about a compiler than PATH does.
    if (!earlier || (found.source.script && !earlier.source.script)) byCompiler.set(found.real ?? found, found);
  }
  const all = [...byCompiler.values()];
  const taken = new Set<string>();
  return [...all.filter(isUsable), ...all.filter((found) => !isUsable(found))].map((found) => {
    const named = `${family.id}-${isUsable(found) ? labelOf(found) : 'failed'}`;
    let id = taken.has(family.id) ? named : family.id;
    for (let count = 2; taken.has(id); count++) id = `${named}-${count}`;
    taken.add(id);
    return { ...found, id };
  });
}
