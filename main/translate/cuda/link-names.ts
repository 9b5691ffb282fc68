import { NONE } from '../syntax/tokens';
import { WordTable } from '../syntax/word-table';
import type { ProjectIndex } from './project-index';
import type { Region, SourceFile } from './source-file';

/**
 * The kernels, device functions and device variables that one file declares and another defines, by the files that use
 * or define them. `others` are further names of that kind.
 */
export function linkNamesOf(index: ProjectIndex, others: ReadonlyMap<SourceFile, string[]>): Map<string, string[]> {
  const names = new WordTable<string>(index.vocabulary);
  const prototypes = new Map<Region, Set<number>>();
  for (const region of index.files.flatMap((file) => file.regions)) {
    const { tokens, outline } = region;
    if (outline.functions.length + outline.variables.length === 0) continue;
    const places = new Set<number>();
    for (const one of outline.functions) {
      if (one.body !== NONE || !index.spaceOf(region, one)) continue;
      places.add(one.nameIndex);
      const isHere = index.functions
        .get(one.name)
        ?.some((other) => other.region === region && other.outline.body !== NONE);
      if (!isHere) names.set(one.name, one.name);
    }
    for (const { specifiers, declarators } of outline.variables) {
      if (tokens.find('extern', specifiers) === NONE) continue;
      const words = tokens.slice(specifiers.from, specifiers.to);
      if (!words.some((word) => /^__(?!shared)|^texture$|^[A-Z_]+$/.test(word))) continue;
      for (const { name } of declarators) {
        names.set(tokens.at(name), tokens.at(name));
        places.add(name);
      }
    }
    if (places.size > 0) prototypes.set(region, places);
  }
  const byFile = new Map<string, string[]>();
  for (const file of index.files) {
    const used = new Set(others.get(file));
    for (const region of file.regions) {
      const { tokens } = region;
      names.visit(tokens, { from: 0, to: tokens.length }, (at, name) => {
        if (!prototypes.get(region)?.has(at)) used.add(name);
      });
    }
    if (used.size > 0) byFile.set(file.path, [...used].sort());
  }
  return byFile;
}
