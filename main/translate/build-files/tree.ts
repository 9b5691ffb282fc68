import { posix } from 'node:path';

/** The files that build files may refer to: on disk while a project is being found, and in memory after that. */
export interface Tree {
  read(path: string): string | undefined;
  /** The names of the files in a folder. */
  list(folder: string): string[];
  subfolders(folder: string): string[];
}

/** The folder of a path; '' for the top. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function isBelow(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

export function joinPath(folder: string, path: string): string {
  return posix.join(folder, path).replace(/^\.(?:\/|$)|(?<=.)\/$/g, '');
}

export function relativePath(folder: string, path: string): string {
  return folder === '' ? path : posix.relative(`/${folder}`, `/${path}`);
}

export function treeOf(paths: Iterable<string>, texts: ReadonlyMap<string, string>): Tree {
  const folders = new Map<string, { files: string[]; folders: string[] }>();
  const entry = (folder: string): { files: string[]; folders: string[] } => {
    if (!folders.has(folder)) {
      folders.set(folder, { files: [], folders: [] });
      if (folder !== '') entry(folderOf(folder)).folders.push(posix.basename(folder));
    }
    return folders.get(folder)!;
  };
  for (const path of paths) entry(folderOf(path)).files.push(posix.basename(path));
  return {
    read: (path) => texts.get(path),
    list: (folder) => folders.get(folder)?.files ?? [],
    subfolders: (folder) => folders.get(folder)?.folders ?? [],
  };
}

function matchesPieces(name: string, pieces: string[]): boolean {
  let at = pieces[0].length;
  for (const piece of pieces.slice(1, -1)) {
    at = name.indexOf(piece, at) + piece.length;
    if (at < piece.length) return false;
  }
  return name.startsWith(pieces[0]) && name.slice(at).endsWith(pieces.at(-1)!);
}

/** Expands `*` in the last part of a pattern, relative to `folder`. */
export function expandWildcard(tree: Tree, folder: string, pattern: string): string[] {
  const prefix = pattern.slice(0, pattern.lastIndexOf('/') + 1);
  const pieces = pattern.slice(prefix.length).split('*');
  if (pieces.length === 1) return [pattern];
  if (posix.isAbsolute(pattern)) return [];
  const names = tree.list(joinPath(folder, prefix));
  return names.filter((name) => matchesPieces(name, pieces)).map((name) => prefix + name);
}
