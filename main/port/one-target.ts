import { UsageError } from '../errors';
import { targetFiles } from '../translate/build-files/target-sources';
import { isBelow, joinPath, treeOf } from '../translate/build-files/tree';
import { languageOf } from '../translate/languages';
import type { Project } from '../translate/types';
import { MAKEFILE_NAMES } from './build-system';
import { includesIn } from './includes';
import type { BuildSystem } from './types';

const MOST_NAMES_SHOWN = 20;

/** The texts that count when only one target is ported: the build files, its sources and all that those include. */
export function textsOfTarget(
  project: Project,
  buildTexts: ReadonlyMap<string, string>,
  build: BuildSystem,
  target: string,
): Map<string, string> {
  const names = build.system === 'cmake' ? ['CMakeLists.txt'] : [...MAKEFILE_NAMES, 'Makefile.in'];
  const buildFile = names.map((name) => joinPath(build.folder, name)).find((file) => buildTexts.has(file)) ?? '';
  const found = targetFiles(buildFile, target, treeOf(project.paths, buildTexts));
  const named = new Set(found.paths);
  const folders = build.system === 'make' ? [...named].filter((one) => one !== '' && !project.paths.has(one)) : [];
  const used = new Set(
    [...project.texts.keys()].filter((file) => named.has(file) || folders.some((folder) => isBelow(folder, file))),
  );
  if (used.size === 0) {
    const known = [...new Set(found.names)].slice(0, MOST_NAMES_SHOWN).join(', ');
    throw new UsageError(
      `The build has no target "${target}" that is made from source files. Its targets: ${known || 'none'}.`,
    );
  }
  for (const file of used) {
    for (const name of includesIn(project.texts.get(file)!))
      for (const header of project.resolveInclude(file, name)) used.add(header);
  }
  return new Map([...project.texts].filter(([file]) => used.has(file) || /make/.test(languageOf(file) ?? '')));
}
