import fs from 'node:fs';
import path from 'node:path';
import { remembered } from '../lists';
import { resourcePath } from '../resources';
import type { TargetInfo } from '../translate';
import { type BuildContext, portBuildFiles } from '../translate/build-files';
import { generateCMake } from '../translate/build-files/generate-cmake';
import { joinPath } from '../translate/build-files/tree';
import { pathAsText } from '../translate/build-files/words';
import { languageOf } from '../translate/languages';
import { flatMapped } from '../translate/loops/lists';
import { nameOutputs } from '../translate/output-names';
import type { Edit, Note, Project, Translation } from '../translate/types';
import { isCompiled } from './build-system';
import { configureNotes } from './configure-notes';
import type { Discovery, Search } from './discover';
import { isInside } from './files';
import { portNote } from './notes';
import { textsOfTarget } from './one-target';
import type { BuildSystem, PortOptions } from './types';

/** One file of the port as it would be with no hand edit. `from` and `stats` are of its source. */
export type Output =
  | { kind: 'text'; source?: string; stats?: fs.Stats; original: string; edits: Edit[] }
  | { kind: 'data'; source: string; from: string }
  | { kind: 'link'; source: string; from: string; target: string };

export interface Generated {
  outputs: Map<string, Output>;
  /** The chosen folder, relative to the root. */
  folder: string;
  build: BuildSystem;
  notes: Note[];
  /** Whether the translator found anything of its programming model. */
  hasGpuCode: boolean;
  /** Absent unless the translator can be run on a part of the project. */
  relations?: Relations;
}

/** How the source files bear on each other, by their paths below the root. */
export interface Relations {
  /** The files that are compiled by themselves. */
  sources: string[];
  /** What each `#include` of each file reaches. */
  includes: [from: string, name: string, reached: readonly string[]][];
  linkNames: [string, string[]][];
  needs: [string, string[]][];
  mentions: [string, boolean][];
}

/** A translator, built in or not. It may add folders of headers to the build's search path. */
export type Translate = (project: Project, context: BuildContext) => Translated | Promise<Translated>;
type Translated = Translation & { includeFolders?: string[] };

export interface Generation {
  search: Search;
  found: Discovery;
  info: TargetInfo;
  renames: ReadonlyMap<string, string>;
  buildTarget?: string;
  loops?: readonly string[];
  translate: Translate;
}

/** What a port's options and project rules ask of the built-in translator. */
export function settingsOf(
  info: TargetInfo,
  options: PortOptions,
  rules: Record<string, string>,
): Omit<Generation, 'search' | 'found'> {
  return {
    info,
    renames: new Map(Object.entries(rules).map(([name, replacement]) => [name, pathAsText(replacement)])),
    buildTarget: options.buildTarget,
    loops: Array.isArray(options.loops) ? options.loops : undefined,
    translate: (project) => info.translate({ ...project, sycl: options }),
  };
}

export const readResource = (name: string): string => fs.readFileSync(resourcePath(name), 'latin1');

export async function generate({
  search,
  found,
  info,
  renames,
  buildTarget,
  loops,
  translate,
}: Generation): Promise<Generated> {
  const { root } = found;
  const relative = (file: string): string => file.slice(root.length + 1).replaceAll(path.sep, '/');
  const absolute = (file: string): string => path.join(root, file);
  const textAt = remembered((file) => {
    const real = found.texts.has(file) ? file : fs.realpathSync.native(file);
    return found.texts.has(real) ? [relative(real)] : [];
  });
  const byPath = <Value>(entries: Iterable<[string, Value]>): Map<string, Value> =>
    new Map(
      Array.from(entries, ([file, value]): [string, Value] => [relative(file), value]).sort(([a], [b]) =>
        a < b ? -1 : 1,
      ),
    );

  const texts = byPath(found.texts);
  const data = [...found.data].map(relative);
  const links = byPath(found.links);
  const paths = new Set([...texts.keys(), ...data, ...links.keys()]);
  const sources = [...texts.keys()].filter((file) => isCompiled(file) && !found.included.has(absolute(file)));
  const { outputPath, clashes } = nameOutputs({ paths, texts, sources }, info.build?.cudaExtensions);
  const includes = new Map<string, Relations['includes'][number]>();
  const mentions = new Map<string, boolean>();
  const project: Project = {
    texts,
    paths,
    folder: relative(search.folder),
    outputPath,
    renames,
    loops,
    mentions,
    readResource,
    resolveInclude(from, name) {
      const reached = flatMapped(found.includes.resolve(absolute(from), name), textAt);
      if (reached.length > 0) includes.set(`${from}\0${name}`, [from, name, reached]);
      return reached;
    },
  };
  const userFolders = search.includeFolders.map((one) => (isInside(root, one) ? relative(one) : one));
  const usedFolders = [...found.includes.usedFolders].filter((one) => isInside(root, one)).map(relative);

  // A generated build is written for the original and then ported like any other, so that both can be built.
  const buildTexts = new Map(texts);
  const build: BuildSystem = found.build
    ? { system: found.build.system, folder: relative(found.build.folder), generated: false }
    : { system: 'cmake', folder: project.folder, generated: Boolean(info.build), includeFolders: usedFolders };
  if (build.generated) {
    if (paths.has(joinPath(build.folder, 'CMakeLists.txt'))) build.folder = joinPath(build.folder, 'portwright-cmake');
    const name = path.parse(search.file ?? `${search.folder}.`).name;
    buildTexts.set(
      joinPath(build.folder, 'CMakeLists.txt'),
      generateCMake(project, { name, folder: build.folder, sources, includeFolders: usedFolders }),
    );
  }

  const counted = buildTarget ? textsOfTarget(project, buildTexts, build, buildTarget) : texts;
  const translation = await translate(
    { ...project, texts: counted },
    { sources: sources.filter((file) => counted.has(file)), includeFolders: [...userFolders, ...usedFolders] },
  );
  const includeFolders = [...userFolders, ...(translation.includeFolders ?? [])];
  const builds =
    info.build &&
    portBuildFiles({ ...project, texts: buildTexts }, info.build, {
      sources,
      includeFolders,
      firstHeader: translation.firstHeader,
    });

  const outputs = new Map<string, Output>();
  for (const [file, original] of buildTexts) {
    const edits = builds?.edits.get(file) ?? translation.edits.get(file) ?? [];
    const origin = texts.has(file) ? { source: file, stats: found.tree.statsOf(absolute(file)) } : {};
    outputs.set(outputPath(file), { kind: 'text', ...origin, original, edits });
  }
  for (const source of data) outputs.set(outputPath(source), { kind: 'data', source, from: absolute(source) });
  for (const [source, real] of links) {
    const inPort = isInside(search.folder, real) && path.relative(path.dirname(absolute(source)), outputPath(real));
    outputs.set(outputPath(source), {
      kind: 'link',
      source,
      from: absolute(source),
      target: inPort === false ? real : inPort || '.',
    });
  }
  const taken = [...translation.added.keys()].filter((file) => outputs.has(file));
  for (const [file, text] of translation.added) {
    if (!taken.includes(file))
      outputs.set(file, { kind: 'text', original: '', edits: [{ start: 0, end: 0, text, rule: 'added-file' }] });
  }

  const notes = [
    ...found.problems
      .filter(({ code }) => !buildTarget || code !== 'source-not-ported')
      .map(({ code, file, subject }) => portNote(code, relative(file), subject)),
    ...clashes.map((file) =>
      portNote('name-clash', file, `Its usual name in the port is taken, so it is ${outputPath(file)}.`),
    ),
    ...taken.map((file) => portNote('name-taken', file, 'The port needs a support file of this name.')),
    ...translation.notes,
    ...(builds?.notes ?? []),
    ...data.flatMap((file) => (builds ? configureNotes(file, absolute(file)) : [])),
  ];
  const hasGpuCode =
    translation.notes.length > 0 ||
    [...translation.edits.values()].some((edits) => edits.length > 0) ||
    (info.build?.cmake.cudaBecomes !== undefined && [...paths].some((file) => languageOf(file) === 'cuda'));
  const relations = translation.ties && {
    sources,
    includes: [...includes.values()],
    linkNames: [...translation.ties.linkNames],
    needs: [...translation.ties.needs].filter(([, needs]) => needs.length > 0),
    mentions: [...mentions],
  };
  return { outputs, folder: project.folder, build, notes, hasGpuCode, relations };
}
