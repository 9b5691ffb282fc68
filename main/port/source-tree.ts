import fs from 'node:fs';
import path from 'node:path';
import { WorkError } from '../errors';
import type { Tree } from '../translate/build-files/tree';
import { causeOf, DRAFT_PREFIX, hashOf, STATE_FOLDER } from './files';
import { inMebibytes, LIMITS } from './limits';

const NEVER_SOURCE = new Set(['.git', '.hg', '.svn', STATE_FOLDER, 'CMakeFiles', '__pycache__']);

export interface Entry {
  path: string;
  kind: 'file' | 'link' | 'special';
}

/** A file's text, or else why it has none. */
export type Reading =
  { text: string; stats: fs.Stats; problem?: undefined } | { text?: undefined; stats?: undefined; problem: string };

export function readSource(file: string): Reading {
  let text, stats;
  try {
    stats = fs.statSync(file);
    if (!stats.isFile()) return { problem: 'it is not a regular file' };
    if (stats.size > LIMITS.sourceBytes)
      return { problem: `it is larger than the limit of ${inMebibytes(LIMITS.sourceBytes)}` };
    text = fs.readFileSync(file, 'latin1');
  } catch (error) {
    return { problem: causeOf(error) };
  }
  if (/^(?:\xff\xfe|\xfe\xff)/.test(text)) return { problem: 'it is UTF-16; save it as UTF-8' };
  return text.includes('\0') ? { problem: 'it is binary' } : { text, stats };
}

/** The disk, by absolute paths, with each folder listed and each text read once. It is only read. */
export class SourceTree implements Tree {
  /** Folders that could not be listed, with the cause. */
  readonly unlisted = new Map<string, string>();
  private readonly listings = new Map<string, Map<string, fs.Dirent>>();
  private readonly readings = new Map<string, Reading>();
  private readonly listed = new Set<string>();
  private readonly asked = new Set<string>();
  private count = 0;

  constructor(private readonly isLeftOut: (path: string) => boolean = () => false) {}

  reading(file: string): Reading {
    if (!this.readings.has(file)) this.readings.set(file, readSource(file));
    return this.readings.get(file)!;
  }

  /** As the file was when it was read, if it has been. */
  statsOf(file: string): fs.Stats | undefined {
    return this.readings.get(file)?.stats ?? fs.statSync(file, { throwIfNoEntry: false });
  }

  read(file: string): string | undefined {
    return this.isFile(file) ? this.reading(file).text : undefined;
  }

  list(folder: string): string[] {
    return [...this.listing(folder).values()].filter((entry) => !entry.isDirectory()).map(({ name }) => name);
  }

  subfolders(folder: string): string[] {
    return [...this.listing(folder).values()].filter((entry) => entry.isDirectory()).map(({ name }) => name);
  }

  isFile(file: string): boolean {
    const entry = this.entry(file);
    if (!entry || this.isLeftOut(file)) return false;
    return entry.isFile() || (entry.isSymbolicLink() && fs.existsSync(file) && fs.statSync(file).isFile());
  }

  isFolder(folder: string): boolean {
    return Boolean(this.entry(folder)?.isDirectory());
  }

  /** What has been asked so far: folders whose whole listing counts, with a final separator, and single paths elsewhere. */
  get questions(): string[] {
    const single = [...this.asked].filter((file) => !this.listed.has(path.dirname(file)));
    return [...Array.from(this.listed, (folder) => folder + path.sep), ...single];
  }

  /** Changes when a file or folder that the question covers comes or goes. */
  answer(question: string): string {
    if (!question.endsWith(path.sep)) return this.isFile(question) ? 'file' : this.isFolder(question) ? 'folder' : '';
    const entries = [...this.entries(question.slice(0, -1)).values()].filter(
      ({ name }) => !this.isLeftOut(question + name),
    );
    return hashOf(Buffer.from(entries.map((entry) => `${entry.name}/${Number(entry.isFile())}`).join('/')));
  }

  /** All that lies below a folder, but for version control, other ports, build trees and Python environments. */
  *walk(folder: string, depth = 0): Generator<Entry> {
    if (depth > LIMITS.nesting) {
      throw new WorkError(`${folder} is nested more than ${LIMITS.nesting} folders deep. Leave it out with --exclude.`);
    }
    const entries = this.listing(folder);
    const isBuildTree = entries.has('CMakeCache.txt') && !entries.has('CMakeLists.txt');
    const isEnvironment = entries.has('pyvenv.cfg') || entries.has('conda-meta');
    if (
      depth > 0 &&
      (isBuildTree ||
        isEnvironment ||
        (entries.has(STATE_FOLDER) && this.entries(path.join(folder, STATE_FOLDER)).has('manifest.json')))
    )
      return;
    for (const [name, entry] of entries) {
      const child = folder + path.sep + name;
      if (NEVER_SOURCE.has(name) || name.startsWith(DRAFT_PREFIX) || this.isLeftOut(child)) continue;
      if (entry.isDirectory()) {
        yield* this.walk(child, depth + 1);
      } else if (++this.count > LIMITS.files) {
        throw new WorkError(
          `The project has more than ${LIMITS.files} files. Choose a part of it, or leave folders out with --exclude.`,
        );
      } else {
        yield { path: child, kind: entry.isFile() ? 'file' : entry.isSymbolicLink() ? 'link' : 'special' };
      }
    }
  }

  private entry(file: string): fs.Dirent | undefined {
    if (!file.endsWith(path.sep)) this.asked.add(file);
    return this.entries(path.dirname(file)).get(path.basename(file));
  }

  private listing(folder: string): Map<string, fs.Dirent> {
    this.listed.add(folder);
    return this.entries(folder);
  }

  private entries(folder: string): Map<string, fs.Dirent> {
    let listing = this.listings.get(folder);
    if (listing) return listing;
    try {
      listing = new Map(fs.readdirSync(folder, { withFileTypes: true }).map((entry) => [entry.name, entry]));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EACCES') this.unlisted.set(folder, causeOf(error));
      listing = new Map();
    }
    this.listings.set(folder, listing);
    return listing;
  }
}
