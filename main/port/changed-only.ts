import fs from 'node:fs';
import { isDeepStrictEqual as isSame } from 'node:util';
import { addTo } from '../lists';
import type { TargetInfo } from '../translate';
import { generateCMake } from '../translate/build-files/generate-cmake';
import { isCFamily, languageOf } from '../translate/languages';
import { nameOutputs } from '../translate/output-names';
import type { Note, Project, Translation } from '../translate/types';
import { dataNamedIn, type Search } from './discover';
import { hashOf, statOf } from './files';
import { readResource, type Output, type Relations } from './generate';
import { includesIn } from './includes';
import { readRecord } from './records';
import { stampOf, type SourceCache } from './source-cache';
import { readSource } from './source-tree';
import type { Port } from './types';

// Porting again after a few files have changed. They and their neighbours are translated twice, as they were and
// as they are. If the first run gives what the whole project gave, and the two differ only in the changed files,
// then the rest of the port stands. In any other case the answer is undefined, and all is ported again.

/** Past this share of the files, two runs on a part cost as much as one on the whole. */
const LARGEST_SHARE = 1 / 3;

export interface Changes {
  /** Of the changed files alone. */
  outputs: Map<string, Output>;
  /** Of the whole port. */
  notes: Note[];
  cache: SourceCache;
}

export interface Again extends Port {
  search: Search;
  info: TargetInfo;
  renames: ReadonlyMap<string, string>;
  cache: SourceCache;
}

/** The new texts by source path, if nothing but C, C++ or CUDA text has changed. */
function changedTexts({ manifest, cache }: Again, portPaths: Map<string, string>): Map<string, string> | undefined {
  const changed = new Map<string, string>();
  const now = Date.now();
  for (const entry of cache.stamps) {
    const [source, stamp] = entry;
    const file = `${manifest.root}/${source}`;
    entry[1] = stampOf(fs.statSync(file, { throwIfNoEntry: false }), now);
    if (stamp !== '' && entry[1] === stamp) continue;
    const { kind, hash, sourceHash = hash } = manifest.files[portPaths.get(source)!] ?? {};
    if (kind === 'data' && fs.existsSync(file) && hashOf(fs.readFileSync(file)) === hash) continue;
    const { text } = kind === 'text' ? readSource(file) : { text: undefined };
    if (text !== undefined && hashOf(text) === sourceHash) continue;
    if (text === undefined || !isCFamily(languageOf(source))) return undefined;
    changed.set(source, text);
  }
  return changed;
}

/** The files that the changed ones may affect, and all that those depend on. */
function neighbours(changed: Iterable<string>, { includes, linkNames }: Relations): Set<string> {
  const [down, up] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const [from, , reached] of includes) {
    for (const header of reached) {
      addTo(down, from, header);
      addTo(up, header, from);
    }
  }
  // A name is a node of both graphs, between all the files that have it.
  for (const [file, names] of linkNames) {
    for (const name of names) {
      for (const graph of [down, up]) {
        addTo(graph, file, `/${name}`);
        addTo(graph, `/${name}`, file);
      }
    }
  }
  const found = new Set(changed);
  for (const graph of [up, down]) for (const one of found) for (const next of graph.get(one) ?? []) found.add(next);
  return new Set([...found].filter((one) => !one.startsWith('/')));
}

/** What discovery, a generated build and other files' translation take from a text. */
function outwardFacts(source: string, text: string, { search, manifest, cache }: Again): unknown[] {
  const request = { name: '', folder: '', sources: [source, source], includeFolders: [] };
  return [
    includesIn(text),
    dataNamedIn(text, search),
    manifest.build.generated && generateCMake({ texts: new Map([[source, text]]) }, request),
    cache.relations.mentions.map(([pattern]) => new RegExp(pattern).test(text)),
  ];
}

function agreeElsewhere(before: Translation, after: Translation, others: string[]): boolean {
  const rest = ({ edits, notes, ties }: Translation): unknown[] => [
    others.map((file) => [edits.get(file) ?? [], notes.filter((note) => note.file === file), ties!.needs.get(file)]),
    ties!.linkNames,
  ];
  return isSame(rest(before), rest(after));
}

export function portChangedOnly(again: Again): Changes | undefined {
  const { directory, manifest, info, renames, cache } = again;
  const { relations } = cache;
  const portPaths = new Map<string, string>();
  for (const [file, { source }] of Object.entries(manifest.files)) {
    if (!statOf(`${directory}/${file}`)) return undefined;
    if (source) portPaths.set(source, file);
  }
  const changed = changedTexts(again, portPaths);
  if (!changed) return undefined;
  if (changed.size === 0) return { outputs: new Map(), notes: manifest.notes, cache };
  const near = neighbours(changed.keys(), relations);
  if (near.size > portPaths.size * LARGEST_SHARE) return undefined;

  const records = new Map([...changed.keys()].map((source) => [source, readRecord(directory, portPaths.get(source)!)]));
  for (const [source, { original }] of records) {
    if (!isSame(outwardFacts(source, original, again), outwardFacts(source, changed.get(source)!, again)))
      return undefined;
  }
  const texts = new Map<string, string>();
  for (const [source, file] of portPaths) {
    const isBuildFile = manifest.files[file].kind === 'text' && /make/.test(languageOf(source) ?? '');
    if (near.has(source) || isBuildFile)
      texts.set(source, records.get(source)?.original ?? fs.readFileSync(`${manifest.root}/${source}`, 'latin1'));
  }
  const paths = new Set(portPaths.keys());
  const reached = new Map(relations.includes.map(([from, name, files]) => [`${from}\0${name}`, files]));
  const mentions = new Map(relations.mentions);
  const project: Project = {
    texts,
    paths,
    folder: manifest.folder,
    outputPath: nameOutputs({ paths, texts, sources: relations.sources }, info.build?.cudaExtensions).outputPath,
    renames,
    mentions,
    readResource,
    resolveInclude: (from, name) => reached.get(`${from}\0${name}`) ?? [],
  };

  const before = info.translate(project);
  if ([...records].some(([source, { edits }]) => !isSame(before.edits.get(source) ?? [], edits))) return undefined;
  const after = info.translate({ ...project, texts: new Map([...texts, ...changed]) });
  const others = [...near].filter((file) => !changed.has(file));
  if (mentions.size > relations.mentions.length || !agreeElsewhere(before, after, others)) return undefined;

  const needs = new Map(relations.needs);
  for (const source of changed.keys()) needs.set(source, after.ties!.needs.get(source) ?? []);
  const union = (lists: Iterable<[string, string[]]>): Set<string> => new Set([...lists].flatMap(([, list]) => list));
  if (!isSame(union(needs), union(relations.needs))) return undefined;
  relations.needs = [...needs];

  const outputs = new Map<string, Output>();
  for (const [source, original] of changed) {
    const [stats, edits] = [fs.statSync(`${manifest.root}/${source}`), after.edits.get(source) ?? []];
    outputs.set(portPaths.get(source)!, { kind: 'text', source, stats, original, edits });
  }
  const kept = manifest.notes.filter(({ file, code }) => !changed.has(file) || !Object.hasOwn(info.notes, code));
  return { outputs, notes: [...kept, ...after.notes.filter(({ file }) => changed.has(file))], cache };
}
