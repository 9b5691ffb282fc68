import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UsageError } from '../errors';
import { referencesOf } from '../translate/build-files/references';
import { textAsPath } from '../translate/build-files/words';
import { languageOf } from '../translate/languages';
import { isBuildProduct } from './build-products';
import { findBuild, isCompiled, MAKEFILE_NAMES, type FoundBuild } from './build-system';
import { causeOf, isInside } from './files';
import { IncludeResolver, includesIn } from './includes';
import type { PortNoteCode } from './notes';
import { SourceTree, type Entry } from './source-tree';
import type { PortOptions } from './types';

/** All paths here are absolute. */
export interface Search {
  /** The chosen folder, or the folder of the chosen file. */
  folder: string;
  file?: string;
  root?: string;
  includeFolders: string[];
  leftOut: string[];
}

export interface Discovery {
  /** The nearest folder that holds all that is used. */
  root: string;
  texts: Map<string, string>;
  data: Set<string>;
  /** Where each link leads. */
  links: Map<string, string>;
  /** The files that others include. */
  included: Set<string>;
  includes: IncludeResolver;
  tree: SourceTree;
  build?: FoundBuild;
  problems: { code: PortNoteCode; file: string; subject: string }[];
}

const BUILD_FILE_NAMES = [...MAKEFILE_NAMES, 'CMakeLists.txt'];
const OUTSIDE_DATA = /"(\.\.\/[^"\n]+)"/g;
/** Many projects take these from an installation of NVIDIA's samples. */
const SAMPLES_HEADER = /^helper_(?:cuda|math)\.h$/;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+(\w+)|import[ \t]([\w., \t]+))/gm;
const ANY_DATA = /"([^"\n]+\.\w+)"/g;

export function treeFor({ leftOut }: Search): SourceTree {
  return new SourceTree((file) => leftOut.some((one) => isInside(one, file)));
}

/** The files that a program may open by a path from its working folder. */
export function dataNamedIn(text: string, search: Search): string[] {
  return Array.from(text.matchAll(search.file ? ANY_DATA : OUTSIDE_DATA), ([, name]) => textAsPath(name));
}

function commonFolder(folder: string, file: string): string {
  while (!isInside(folder, file)) folder = path.dirname(folder);
  return folder;
}

/** Gathers the chosen folder, and from outside it only what the sources and build files use. */
class Gatherer {
  readonly found: Discovery;
  private readonly tree: SourceTree;
  private readonly seen = new Set<string>();
  private readonly reported = new Set<string>();
  private readonly walked: string[] = [];
  private readonly buildFiles: string[] = [];
  private readonly unread: string[] = [];

  constructor(private readonly search: Search) {
    this.tree = treeFor(search);
    this.found = {
      root: search.root ?? search.folder,
      texts: new Map(),
      data: new Set(),
      links: new Map(),
      included: new Set(),
      includes: new IncludeResolver(this.tree, search.includeFolders),
      tree: this.tree,
      build: search.file ? undefined : findBuild(search.folder, this.tree),
      problems: [],
    };
  }

  gather(): Discovery {
    const { folder, file } = this.search;
    const { found, tree } = this;
    if (file) {
      this.addFile(file);
      this.use(path.join(folder, 'expected.txt'));
      for (const buildFile of BUILD_FILE_NAMES.map((name) => path.join(folder, name))) {
        if (tree.isFile(buildFile)) found.includes.addSearchPath(folder, referencesOf(buildFile, tree).includeFolders);
      }
    } else {
      this.addFolder(folder);
    }
    // Search paths first, since each include is resolved once.
    for (const buildFile of this.buildFiles) this.followBuildFile(buildFile);
    for (const source of this.unread) this.followSource(source);

    for (const [unlisted, cause] of tree.unlisted) {
      if (isInside(folder, unlisted)) this.report('file-not-read', unlisted, `This folder is left out: ${cause}.`);
    }
    for (const problem of found.problems) {
      if (problem.code === 'file-not-read' && found.included.has(problem.file)) problem.code = 'source-not-ported';
    }
    found.data = new Set([...found.data].filter((one) => !isBuildProduct(one, found.data)));
    this.dropLinksAboveFiles();
    return found;
  }

  /** Only the first problem with a key is kept. */
  private report(code: PortNoteCode, file: string, subject: string, key = file + subject): void {
    if (!this.reported.has(key)) this.found.problems.push({ code, file, subject });
    this.reported.add(key);
  }

  private reportUnread(file: string, subject: string): void {
    this.report(isCompiled(file) || /\.cuh$/i.test(file) ? 'source-not-ported' : 'file-not-read', file, subject);
  }

  private addFolder(folder: string): void {
    this.walked.push(folder);
    for (const entry of this.tree.walk(folder)) this.addEntry(entry);
  }

  private addEntry({ path: file, kind }: Entry): void {
    if (file.includes('\ufffd') && !fs.existsSync(file))
      return this.reportUnread(file, 'This is left out: its name is not UTF-8.');
    if (kind === 'file') return this.addFile(file);
    if (kind === 'special') return this.report('file-not-read', file, 'This is left out: it is not a regular file.');
    let target;
    try {
      target = fs.realpathSync.native(file);
    } catch (error) {
      const cause = causeOf(error).replace('it does not exist', 'it leads nowhere');
      return this.report('file-not-read', file, `This link is left out: ${cause}.`);
    }
    const staysInside = isInside(this.search.folder, target);
    if (!staysInside && languageOf(file) && languageOf(target) && this.tree.isFile(file)) {
      this.report(
        'link-leaves-project',
        file,
        `This link leads to ${target}, so the port has a ported copy of that file.`,
      );
      return this.addFile(file);
    }
    if (!staysInside) this.report('link-leaves-project', file, `This link leads to ${target}, and so does the port's.`);
    this.seen.add(file);
    this.found.links.set(file, target);
  }

  private addFile(file: string, isText = languageOf(file) !== undefined): void {
    const { texts, data, includes } = this.found;
    if (this.seen.has(file) && !(isText && data.delete(file))) return;
    if (!this.seen.has(file)) includes.addCandidate(file);
    this.seen.add(file);
    const { text, problem } = isText ? this.tree.reading(file) : { text: undefined, problem: undefined };
    if (text === undefined) {
      data.add(file);
      if (problem) this.reportUnread(file, `This file is not ported: ${problem}.`);
      return;
    }
    texts.set(file, text);
    if (BUILD_FILE_NAMES.includes(path.basename(file))) this.buildFiles.push(file);
    else this.unread.push(file);
  }

  /** A project that seems to need the user's whole home folder, or the whole disk, is reaching for what is not its own. */
  private widenRootFor(file: string): boolean {
    const { root } = this.found;
    if (isInside(root, file)) return true;
    const wider = commonFolder(root, file);
    const isHidden = path
      .relative(wider, file)
      .split(path.sep)
      .some((name) => name.startsWith('.'));
    const isPersonal = isInside(wider, os.homedir()) && (wider !== os.homedir() || !languageOf(file));
    if (this.search.root || isHidden || isPersonal || wider === path.dirname(wider)) return false;
    this.found.root = wider;
    return true;
  }

  private use(file: string, isText?: boolean, user?: string): void {
    if (!this.tree.isFile(file) || this.found.links.has(file)) return;
    if (!this.seen.has(file)) {
      const real = fs.realpathSync.native(file);
      // Reached through one of the project's links.
      if (real !== file && (this.seen.has(real) || !(isText || languageOf(file)) || !languageOf(real))) return;
      if (!this.widenRootFor(file)) {
        const isGiven = this.search.includeFolders.some((folder) => isInside(folder, file));
        if (user && !isGiven) this.report('outside-root', user, `It uses ${file}, which is not ported.`);
        return;
      }
    }
    this.addFile(file, isText);
  }

  private followBuildFile(file: string): void {
    const { includeFolders, files, folders, fragments } = referencesOf(file, this.tree);
    this.found.includes.addSearchPath(path.dirname(file), includeFolders);
    for (const one of fragments) this.use(one, true, file);
    for (const one of files) this.use(one, undefined, file);
    for (const folder of folders) {
      const isNew = !this.walked.some((one) => isInside(one, folder) || isInside(folder, one));
      if (isNew && this.tree.isFolder(folder) && this.widenRootFor(folder)) this.addFolder(folder);
    }
  }

  private followSource(file: string): void {
    const { texts, includes, included } = this.found;
    const text = texts.get(file)!;
    if (/make/.test(languageOf(file) ?? '')) return;
    for (const name of languageOf(file) === 'python' ? [] : includesIn(text)) {
      const headers = includes.resolve(file, name);
      if (headers.length === 0 && SAMPLES_HEADER.test(name))
        this.report('samples-header', file, `${name} is not in the project.`, name);
      for (const header of headers) {
        included.add(header);
        this.use(header, true, file);
      }
    }
    if (this.search.file && languageOf(file) === 'python') this.followImports(text);
    for (const name of dataNamedIn(text, this.search)) {
      const data = path.join(this.search.folder, name);
      if (!languageOf(data)) this.use(data);
    }
  }

  /** A single script takes along the modules and packages beside it that it imports. */
  private followImports(text: string): void {
    for (const [, from, list] of text.matchAll(PYTHON_IMPORT)) {
      for (const name of from ? [from] : list.split(',').map((one) => /\w+/.exec(one)?.[0] ?? '')) {
        const module = path.join(this.search.folder, name);
        this.use(`${module}.py`);
        if (name && this.tree.isFolder(module) && !this.walked.includes(module)) this.addFolder(module);
      }
    }
  }

  /** Headers behind a link are ported into a real folder; written through the link, they would change the source. */
  private dropLinksAboveFiles(): void {
    const { links, texts, data, problems } = this.found;
    for (const link of links.keys()) {
      if (![...texts.keys(), ...data].some((file) => isInside(link, file))) continue;
      links.delete(link);
      const problem = problems.find(({ file }) => file === link);
      if (problem)
        problem.subject = 'This link leaves the project, so the port has copies of the files used through it.';
    }
  }
}

export function searchFor(
  source: string,
  { root, includeFolders = [], exclude = [] }: PortOptions,
  ...ports: string[]
): Search {
  const file = fs.statSync(source).isDirectory() ? undefined : source;
  const folder = file ? path.dirname(file) : source;
  if (root && !isInside(root, folder))
    throw new UsageError(`The root ${root} does not hold ${folder}. Name a folder above it.`);
  return {
    folder,
    file,
    root,
    includeFolders,
    leftOut: [...ports, ...exclude.map((one) => path.resolve(folder, one))],
  };
}

export function discover(search: Search): Discovery {
  return new Gatherer(search).gather();
}
