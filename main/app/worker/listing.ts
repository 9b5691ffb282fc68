import path from 'node:path';
import { projectKey } from '../../../preload/project-key';
import type { Folders, Listing, Place } from '../../../preload/types';
import { conflictsOf, describeTarget, type FileState, fileStates, type Port } from '../../port';
import { isBuildProduct } from '../../port/build-products';
import { SourceTree } from '../../port/source-tree';
import { isSupportFile } from '../../port/view';
import { portOf } from './open-port';

/** The paths of the last listing, which links in the terminal are looked up in. */
let listed: string[] = [];

/** Folders before files, and each by name in any letter case. */
function inTreeOrder(paths: Iterable<string>): string[] {
  const keyOf = (file: string): string => {
    const names = file.split('/');
    return names.map((name, index) => `${index < names.length - 1 ? 0 : 1}${name.toLowerCase()}\0${name}\0`).join('');
  };
  const keyed = [...paths].map((file) => [keyOf(file), file]);
  return keyed.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, file]) => file);
}

function visibleFiles(root: string): string[] {
  const files = new Set(Array.from(new SourceTree().walk(root), (entry) => entry.path));
  return [...files].filter((file) => !isBuildProduct(file, files)).map((file) => file.slice(root.length + 1));
}

/** The support headers are the same in every port, so they ask for no review unless they have been edited. */
export function reviewStates(port: Port, paths?: string[]): FileState[] {
  return fileStates(port, paths).map((state) =>
    state.status === 'added' && isSupportFile(state.path) ? { ...state, hunks: 0, reviewedHunks: 0 } : state,
  );
}

export async function listProject(folders: Folders): Promise<Listing> {
  const present = visibleFiles(projectKey(folders));
  if (!folders.port) {
    listed = inTreeOrder(present);
    return { paths: listed, states: [], notes: [], conflicts: [], rules: {}, noteKinds: {} };
  }
  const port = portOf(folders);
  const { files, notes, target, options } = port.manifest;
  const { rules, notes: noteKinds } = await describeTarget(target);
  listed = inTreeOrder(new Set([...Object.keys(files), ...present]));
  const states = reviewStates(port).filter(
    (state) => state.status !== 'mirrored' || Object.values(state.notes).some(Boolean),
  );
  return { paths: listed, states, notes, conflicts: conflictsOf(port), engine: options.engine, rules, noteKinds };
}

export const isListed = (file: string): boolean => listed.includes(file);

/** The file that a path in the terminal means. Its working directory is unknown, so a unique ending also counts. */
export function locate(folders: Folders, text: string): Place | null {
  const manifest = folders.port ? portOf(folders).manifest : undefined;
  const ending = path.normalize(text).replace(/^(\.\.\/)+/, '');
  const find = (root: string, paths: string[]): string | undefined => {
    const exact = path.relative(root, path.resolve(root, ending));
    const similar = path.isAbsolute(text) ? [] : paths.filter((one) => one.endsWith(`/${ending}`));
    return paths.includes(exact) ? exact : similar.length === 1 ? similar[0] : undefined;
  };
  const file = find(projectKey(folders), listed);
  if (file !== undefined || !manifest) return file === undefined ? null : { path: file };
  const ported = new Map(Object.entries(manifest.files).map(([output, { source = output }]) => [source, output]));
  const source = find(manifest.root, [...ported.keys()]);
  return source === undefined ? null : { path: ported.get(source)!, side: 'original' };
}
