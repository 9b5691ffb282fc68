export interface Row {
  path: string;
  depth: number;
  /** Set for a folder. */
  open?: boolean;
}

/** The visible rows of a tree, in one pass over paths that are in the tree's order. */
export function rowsOf(paths: readonly string[], isOpen: (folder: string) => boolean): Row[] {
  const rows: Row[] = [];
  /** The open folders above the last path, each with its closing slash. */
  const above: string[] = [];
  let closed: string | undefined;
  for (const path of paths) {
    if (closed && path.startsWith(closed)) continue;
    closed = undefined;
    while (above.length > 0 && !path.startsWith(above.at(-1)!)) above.pop();
    let slash = path.indexOf('/', above.at(-1)?.length ?? 0);
    for (; slash >= 0 && !closed; slash = path.indexOf('/', slash + 1)) {
      const folder = path.slice(0, slash);
      const open = isOpen(folder);
      rows.push({ path: folder, depth: above.length, open });
      if (open) above.push(`${folder}/`);
      else closed = `${folder}/`;
    }
    if (!closed) rows.push({ path, depth: above.length });
  }
  return rows;
}

/** Each folder that holds a path, from the top. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}
