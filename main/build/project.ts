import { existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { UsageError } from '../errors';
import { listFiles } from '../jobs/files';
import { localHost } from '../jobs/local';
import { readManifest } from '../port/manifest';
import { readSource } from '../port/source-tree';
import type { Manifest } from '../port/types';
import { generatedBuildFile } from '../port/view';
import type { Model } from '../toolchains/types';
import { languageOf } from '../translate/languages';
import { hasConfigure } from './autotools';
import { frameworksIn } from './python';

/** A folder of this machine, as far as building it goes. */
export interface Project {
  root: string;
  /** The folder that its user chose, below the root: programs run there. */
  folder: string;
  model: Model;
  /** `generated` is a CMake project that the build writes for itself. */
  system: 'make' | 'cmake' | 'generated' | 'python';
  /** Where the top build file lies, below the root. */
  buildFolder: string;
  files: string[];
  /** The text of each source and build file, as Latin-1. */
  code: Map<string, string>;
  /** When `code` was read. */
  readAt: number;
  /** The manifest of the port that this is, or is the original of. */
  manifest?: Manifest;
  /** The CMakeLists.txt that porting wrote for an original that has none. */
  cmakeLists?: string;
  /** Texts that take the place of the project's own files in a copy. */
  replaced?: Map<string, string>;
  isPort: boolean;
}

const PYTHON = { system: 'python', folder: '' } as const;

const MODEL_SIGNS: [Model, RegExp][] = [
  ['sycl', /^[ \t]*#[ \t]*include[ \t]*[<"](sycl|CL)\/sycl\.hpp/m],
  ['hip', /^[ \t]*#[ \t]*include[ \t]*[<"]hip\/hip_runtime/m],
  ['cuda', /^[ \t]*#[ \t]*include[ \t]*[<"]cuda(_runtime\w*)?\.h/m],
  ['openacc', /^[ \t]*(#[ \t]*pragma[ \t]+|[!c*]\$)acc\s/im],
  ['openmp', /^[ \t]*(#[ \t]*pragma[ \t]+|[!c*]\$)omp[ \t]+target\b/im],
];

function modelOf(code: Map<string, string>): Model {
  const texts = [...code.values()];
  const hasBuildFile = [...code.keys()].some((file) => /^((GNU)?[Mm]akefile|CMakeLists\.txt)$/.test(file));
  // A compiled project may have a script that checks it against PyTorch, and a Python one an extension.
  if (frameworksIn(code).length > 0 && !(hasBuildFile && [...code.keys()].some(isSource)))
    return texts.some((text) => /\btorch\.xpu\b|["']xpu\b/.test(text)) ? 'xpu' : 'python';
  const model = MODEL_SIGNS.find(([, sign]) => texts.some((text) => sign.test(text)))?.[0] ?? 'plain';
  return model !== 'sycl' && model !== 'hip' && [...code.keys()].some((file) => languageOf(file) === 'cuda')
    ? 'cuda'
    : model;
}

const isPython = (model: Model): boolean => model === 'xpu' || model === 'python';

export function isSource(file: string): boolean {
  return ['cuda', 'c', 'c++', 'fortran'].includes(languageOf(file) ?? '');
}

/** The names of the files that some file includes, without their folders. */
export function includedNames(code: Map<string, string>): Set<string> {
  const include = /^[ \t]*(?:#[ \t]*)?include[ \t]*["<']([^">'\r\n]+)/gim;
  return new Set(
    [...code.values()].flatMap((text) => [...text.matchAll(include)].map(([, name]) => path.posix.basename(name))),
  );
}

/** A file that is no readable text is the compiler's business, if it is used at all. Its date still shows a change. */
function textOf(file: string): string {
  return readSource(file).text ?? String(statSync(file).mtimeMs);
}

function readCode(root: string, files: string[]): Pick<Project, 'code' | 'readAt'> {
  const readAt = Date.now();
  const present = files.filter((file) => languageOf(file) && existsSync(path.join(root, file)));
  return { readAt, code: new Map(present.map((file) => [file, textOf(path.join(root, file))])) };
}

/** A folder's files, less the trees that CMake made and virtual environments. */
async function ownFiles(root: string): Promise<string[]> {
  const files = [...(await listFiles(localHost, root)).keys()].sort();
  const trees = files.flatMap((file) => /^(.+\/)(CMakeCache\.txt|pyvenv\.cfg)$/.exec(file)?.[1] ?? []);
  return files.filter((file) => !/(^|\/)CMakeFiles\//.test(file) && !trees.some((tree) => file.startsWith(tree)));
}

export async function openProject(folder: string): Promise<Project> {
  const facts = statSync(folder, { throwIfNoEntry: false });
  if (!facts?.isDirectory()) {
    throw new UsageError(
      `${folder} ${facts ? 'is not a folder' : 'does not exist'}. Give a port, or a folder with a project.`,
    );
  }
  const root = realpathSync(folder);
  const manifest = readManifest(root);
  const files = await ownFiles(root);
  const read = { root, files, ...readCode(root, files) };
  if (manifest) {
    const { system, folder: buildFolder } = isPython(manifest.target) ? PYTHON : manifest.build;
    return { ...read, folder: manifest.folder, model: manifest.target, system, buildFolder, manifest, isPort: true };
  }
  const plain = { ...read, folder: '', model: modelOf(read.code), buildFolder: '', isPort: false };
  if (isPython(plain.model)) return { ...plain, system: 'python' };
  const hasMakefile = ['GNUmakefile', 'makefile', 'Makefile'].some((name) => read.code.has(name));
  const system = read.code.has('CMakeLists.txt')
    ? 'cmake'
    : hasMakefile || hasConfigure({ files, buildFolder: '' })
      ? 'make'
      : 'generated';
  return { ...plain, system };
}

/** The original of a port: the files that were mirrored, as they are now. */
export function originalOf(directory: string, manifest: Manifest): Project {
  const { root, folder, build } = manifest;
  const files = Object.values(manifest.files).flatMap(({ source }) => source ?? []);
  const read = readCode(root, files);
  const original = { root, folder, files, ...read, manifest, isPort: false };
  if (isPython(manifest.target)) return { ...original, model: 'python', system: 'python', buildFolder: '' };
  const system = build.generated ? 'generated' : build.system;
  // Code that can be built for several models was ported from the one that its target takes.
  const detected = modelOf(read.code);
  const model = manifest.target === 'openmp' ? (detected === 'plain' ? 'plain' : 'openacc') : 'cuda';
  const cmakeLists = generatedBuildFile({ directory, manifest })?.text;
  return { ...original, model, system, buildFolder: build.folder, cmakeLists };
}
