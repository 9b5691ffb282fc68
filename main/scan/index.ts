import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from '../errors';
import { existingPath, isInside } from '../port/files';
import { readSource, SourceTree } from '../port/source-tree';
import type { Target } from '../translate/types';
import { Findings } from './findings';
import { buildOptionsIn, gpuTestFolders, isBuildDescription, variantsAmong } from './layout';
import { MarkerReader, syntaxOf } from './read-file';
import type { ModelTallies, Outlook, OutlookRequest, Scan, ScanRequest } from './types';

export type * from './types';

function group(groups: Map<string, Findings>, key: string): Findings {
  if (!groups.has(key)) groups.set(key, new Findings());
  return groups.get(key)!;
}

const tallies = (findings: Findings): ModelTallies =>
  Object.fromEntries(findings.list().map(({ name, files, lines }) => [name, { files, lines }]));

/** An inventory of a source tree. Each file is read once and let go. */
export function scan({ folder: given, exclude = [] }: ScanRequest): Scan {
  const folder = existingPath(given, 'The folder');
  if (!fs.statSync(folder).isDirectory()) throw new UsageError(`${given} is a file. Name the folder that holds it.`);
  const leftOut = exclude.map((one) => path.resolve(folder, one));
  const tree = new SourceTree((file) => leftOut.some((one) => isInside(one, file)));
  const relative = (file: string): string => file.slice(folder.length + 1).replaceAll(path.sep, '/');
  const paths = [...tree.walk(folder)].flatMap((entry) => (entry.kind === 'file' ? relative(entry.path) : [])).sort();

  const [models, guarded, libraries, features, options] = Array.from({ length: 5 }, () => new Findings());
  const [byFolder, byGuard] = [new Map<string, Findings>(), new Map<string, Findings>()];
  const unread = Array.from(tree.unlisted, ([file, problem]) => ({ file: relative(file), problem }));
  const gpuFiles = new Set<string>();
  const sources: string[] = [];
  const reader = new MarkerReader();
  for (const file of paths) {
    const syntax = syntaxOf(file);
    if (!syntax && !isBuildDescription(file)) continue;
    const { text, problem } = readSource(`${folder}/${file}`);
    if (text === undefined) {
      unread.push({ file, problem });
    } else if (!syntax) {
      for (const { name, line } of buildOptionsIn(text)) options.add({ name }, file, line);
    } else {
      sources.push(file);
      const top = file.includes('/') ? file.slice(0, file.indexOf('/')) : '.';
      for (const { model, library, feature, line, guard } of reader.read(file, text, syntax)) {
        if (library) libraries.add(library, file, line);
        if (feature) features.add(feature, file, line);
        if (model !== 'openmp') gpuFiles.add(file);
        if (!model) continue;
        models.add({ name: model }, file, line);
        group(byFolder, top).add({ name: model }, file, line);
        if (!guard) continue;
        guarded.add({ name: guard }, file, line);
        group(byGuard, guard).add({ name: model }, file, line);
      }
    }
  }

  return {
    folder,
    files: sources.length,
    models: Object.fromEntries(models.list().map(({ name, ...rest }) => [name, rest])),
    folders: Array.from(byFolder, ([name, findings]) => ({ folder: name, models: tallies(findings) })),
    guards: guarded.list().map(({ name, places }) => ({ guard: name, models: tallies(byGuard.get(name)!), places })),
    libraries: libraries.list(),
    features: features.list(),
    variants: variantsAmong(sources),
    buildOptions: options.list(),
    testFolders: gpuTestFolders(paths, gpuFiles),
    unread,
  };
}

/** What a port to the target would make of the folder. It takes as long as porting, but writes nothing. */
export async function outlook(request: OutlookRequest, target: Target): Promise<Outlook> {
  return (await import('./outlook')).outlookOf(request, target);
}
