import { languageOf } from '../languages';
import type { Project, Translation } from '../types';
import { BuildChanges } from './changes';
import { CMakePorter } from './cmake';
import { portMakefile } from './make';
import { readMakeUnits } from './make-unit';
import { isBelow, treeOf } from './tree';
import type { BuildTarget } from './types';

export interface BuildContext {
  /** The source files that are compiled by themselves, and not only included. */
  sources: readonly string[];
  /** The user's own include folders: below the root, or else absolute. */
  includeFolders: readonly string[];
  firstHeader?: string;
}

const PYTORCH_EXTENSION = /^[^#\n]*\b(?:CUDAExtension|cpp_extension\b.*\bload(?:_inline)?)\b/m;

/** Ports every Makefile and CMake file of a project by the smallest edits. */
export function portBuildFiles(
  project: Project,
  target: BuildTarget,
  { sources, includeFolders, firstHeader }: BuildContext,
): Translation {
  const flags = `${target.flags} ${target.projectFlags?.(project) ?? ''}`.trim();
  const changes = new BuildChanges(project, { ...target, flags }, includeFolders, firstHeader);
  const paths = [...project.texts.keys()];
  const inLanguage = (language: string): string[] => paths.filter((path) => languageOf(path) === language);
  const languagesBelow = (folder: string): Set<string | undefined> =>
    new Set(sources.filter((path) => isBelow(folder, path)).map(languageOf));

  for (const unit of readMakeUnits(inLanguage('make'), treeOf(project.paths, project.texts))) {
    portMakefile(unit, changes, languagesBelow(unit.folder));
  }
  new CMakePorter(inLanguage('cmake'), changes, languagesBelow('')).port();
  for (const path of target.cudaExtensions ? inLanguage('python') : []) {
    const at = project.texts.get(path)!.search(PYTORCH_EXTENSION);
    if (at >= 0) changes.of(path).notes.add('build-pytorch-extension', at);
  }
  return changes.finish();
}
