import { NONE } from '../syntax/tokens';
import type { ProjectIndex } from './project-index';
import type { Region } from './source-file';

/** The kernels, device functions and device variables that one file declares and another defines, by the files that use or define them. */
export function linkNamesOf(index: ProjectIndex): Map<string, string[]> {
  const names = new Set<string>();
  const prototypes = new Map<Region, Set<number>>();
  for (const region of index.files.flatMap((file) => file.regions)) {
    const { tokens, outline } = region;
    const places = new Set<number>();
    for (const one of outline.functions) {
      if (one.body !== NONE || !index.spaceOf(region, one)) continue;
      places.add(one.nameIndex);
      const isHere = index.functions
        .get(one.name)
        ?.some((other) => other.region === region && other.outline.body !== NONE);
      if (!isHere) names.add(one.name);
    }
    for (const { specifiers, declarators } of outline.variables) {
      const words = tokens.words.slice(specifiers.from, specifiers.to);
      if (!words.includes('extern') || !words.some((word) => /^__(?!shared)|^texture$|^[A-Z_]+$/.test(word))) continue;
      for (const { name } of declarators) {
        names.add(tokens.at(name));
        places.add(name);
      }
    }
    if (places.size > 0) prototypes.set(region, places);
  }
  const byFile = new Map<string, string[]>();
  for (const { path, regions } of names.size > 0 ? index.files : []) {
    const used = regions.flatMap((region) =>
      region.tokens.words.filter((word, at) => names.has(word) && !prototypes.get(region)?.has(at)),
    );
    if (used.length > 0) byFile.set(path, [...new Set(used)].sort());
  }
  return byFile;
}
