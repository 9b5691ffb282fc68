import path from 'node:path';
import { UsageError } from '../errors';
import { demand } from '../jobs/execute';
import { digest, forFiles, listFiles, readHostFile, writeHostFile } from '../jobs/files';
import { cachePath } from '../jobs/folders';
import { shell } from '../jobs/shell-text';
import { generateCMake } from '../translate/build-files/generate-cmake';
import { type BuildJob, type Built, flagsFor, parallelism } from './builder';
import { includedNames, isSource, type Project } from './project';

const GENERATED = '.portwright/cache/cmake';

function generatedText({ root, code }: Project): string {
  const included = includedNames(code);
  const sources = [...code.keys()].filter((file) => isSource(file) && !included.has(path.posix.basename(file)));
  if (sources.length === 0) {
    throw new UsageError(
      `${root} has no Makefile, CMakeLists.txt or source file. Give a port, or a folder with a project.`,
    );
  }
  const headerFolders = [...code.keys()]
    .filter((file) => !isSource(file) && included.has(path.posix.basename(file)))
    .map(path.posix.dirname);
  const includeFolders = [...new Set(['.', ...headerFolders])];
  const name = path.basename(root);
  return generateCMake({ texts: code }, { name, folder: GENERATED, sources, includeFolders });
}

/** Gives the folder that holds the top CMakeLists.txt, after writing one if the project has none. */
async function sourceFolder({ project, host, root }: BuildJob): Promise<string> {
  const own = project.buildFolder || '.';
  if (project.system !== 'generated') return own;
  // An original is built in a copy, so its file can lie where the port's does.
  const [folder, text] = project.cmakeLists
    ? [own, Buffer.from(project.cmakeLists, 'latin1')]
    : [GENERATED, Buffer.from(generatedText(project), 'latin1')];
  const file = `${root}/${folder}/CMakeLists.txt`;
  if (!(await readHostFile(host, file))?.equals(text)) await writeHostFile(host, file, text);
  return folder;
}

function cacheVariables({ project, recipe, defines }: BuildJob): string[] {
  const perLanguage = Object.entries(recipe.compilers).flatMap(([language, compiler]) => [
    [`CMAKE_${language}_COMPILER`, compiler],
    ...(project.system === 'generated' ? [[`CMAKE_${language}_FLAGS`, flagsFor(recipe, language).join(' ')]] : []),
  ]);
  // CMake has its own names for the compilers.
  const flags = Object.entries(project.isPort ? recipe.variables : {}).filter(([name]) => !/_(CC|CXX|FC)$/.test(name));
  const all = {
    ...Object.fromEntries(perLanguage),
    ...Object.fromEntries(flags),
    ...recipe.cmake,
    ...defines,
  };
  return Object.entries(all).map(([name, value]) => `-D${name}=${value}`);
}

/** The tree may also hold programs of targets that were not built this time, and so are out of date. */
async function builtTargets(job: BuildJob, tree: string, output: string): Promise<Pick<Built, 'programs' | 'plan'>> {
  const names = new Set([...output.matchAll(/Built target (.+)/g)].map((match) => match[1]));
  const listing = await listFiles(job.host, `${job.root}/${tree}`);
  const ofEachTarget = (name: string): Promise<string> => {
    const isWanted = (file: string): boolean =>
      file.endsWith(`.dir/${name}`) && names.has(path.posix.basename(path.posix.dirname(file), '.dir'));
    return forFiles(job.host, `${job.root}/${tree}`, ['cat'], [...listing.keys()].filter(isWanted));
  };
  const links = (await ofEachTarget('link.txt')).matchAll(/ -o (?:"([^"]+)"|(\S+))/g);
  const outputs = new Set([...links].map(([, quoted, bare]) => path.posix.basename(quoted ?? bare)));
  const programs = [...listing].filter(
    ([file, { executable }]) => executable && outputs.has(path.posix.basename(file)),
  );
  // Each source opens a line there, by its full path.
  const plan = async (): Promise<string> =>
    (await ofEachTarget('DependInfo.cmake')).match(/^ *"\/(?:[^"\\]|\\.)*"/gm)?.join('\n') ?? '';
  return { programs: programs.map(([file]) => `${tree}/${file}`), plan };
}

/** Why CMake failed, if a source has a name that it cannot write into its Makefiles. */
export function unusableName({ system, code }: Project): string | undefined {
  const file =
    system === 'cmake' || system === 'generated'
      ? [...code.keys()].find((one) => isSource(one) && /[$;:\\[]/.test(one))
      : undefined;
  return file && `CMake cannot build a file whose name holds $ ; : \\ or [. Rename ${file}.`;
}

/** CMake writes paths into its own scripts as they are, so it reaches a folder with an unusual name through a link. */
async function plainPath({ host, root }: BuildJob): Promise<string> {
  if (!/["$;#`\\[\]|<>:]/.test(root)) return root;
  const link = `${host.copies ?? cachePath()}/links/${digest(root)}`;
  await demand(host, `link to ${root}`, { argv: shell('mkdir -p "${2%/*}" && ln -sfn "$1" "$2"', root, link) });
  return link;
}

export async function buildWithCMake(job: BuildJob): Promise<Built> {
  const { root, record, target } = job;
  const tree = `.portwright/build/${job.label}`;
  const source = await sourceFolder(job);
  const buildRoot = await plainPath(job);
  const reach = (folder: string): string => (buildRoot === root ? folder : path.posix.join(buildRoot, folder));
  const configure = [
    'cmake',
    '-S',
    reach(source),
    '-B',
    reach(tree),
    '-G',
    'Unix Makefiles',
    '--no-warn-unused-cli',
    ...cacheVariables(job),
  ];
  const testFolder = `${buildRoot}/${tree}`;

  // CMake's cache outlives a variable that is no longer given, and does not survive a move.
  const setup = digest([configure, job.recipe, root]);
  if (record.setups[tree] !== setup || job.backdated || !(await readHostFile(job.host, `${testFolder}/Makefile`))) {
    delete record.setups[tree];
    await demand(job.host, `clear ${tree}`, { argv: ['rm', '-rf', testFolder] });
    if ((await job.run(configure, root)).code !== 0)
      return { ok: false, programs: [], plan: async () => '', testFolder, buildRoot };
    record.setups[tree] = setup;
  }
  record.compiledPort = false;
  const argv = [
    'cmake',
    '--build',
    reach(tree),
    '--parallel',
    String(await parallelism(job)),
    ...(target ? ['--target', target] : []),
  ];
  const result = await job.run(argv, root);
  return { ok: result.code === 0, ...(await builtTargets(job, tree, result.stdout.toString())), testFolder, buildRoot };
}
