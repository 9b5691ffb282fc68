import { create } from 'zustand';
import type { FileState } from '../../main/port/types';
import { projectKey } from '../../preload/project-key';
import type { AppState, Listing, ProjectInfo } from '../../preload/types';
import { request } from '../bridge';

interface ProjectState extends Partial<Omit<AppState, 'opening'>> {
  /** It is known whether the window starts with a project. */
  started?: boolean;
  project?: ProjectInfo;
  /** The project's files, settings and last view have been loaded. */
  entered?: boolean;
  listing?: Listing;
  states: Map<string, FileState>;
  /** The source has changed since it was last ported. */
  sourceChanged: boolean;
}

export const useProject = create<ProjectState>(() => ({ states: new Map(), sourceChanged: false }));

/** A source that is still to be ported cannot be built as it is. */
export const needsPort = (project: ProjectInfo): boolean => !project.port && project.target !== undefined;

/** For an answer that took a while. A change of options makes a new object of the same project. */
export function isStillOpen(asked: ProjectInfo | undefined): boolean {
  const { project } = useProject.getState();
  return (project && projectKey(project)) === (asked && projectKey(asked));
}

export const isReviewable = (state: FileState): boolean => state.hunks > 0;
export const isReviewed = (state: FileState): boolean => state.hunks > 0 && state.reviewedHunks === state.hunks;

export const blockerCount = ({ listing }: ProjectState): number =>
  listing?.notes.filter((note) => note.severity === 'blocker').length ?? 0;

/** A path with the home folder as `~`. */
export function shortPath(path: string): string {
  const { home } = useProject.getState();
  return home && `${path}/`.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
}

/** The file in the tree that was made from a source file. */
export function portedPath(source: string): string {
  return [...useProject.getState().states.values()].find((state) => state.source === source)?.path ?? source;
}

/** The files that hold something to review, in no order. */
export function changedPaths(): string[] {
  return [...useProject.getState().states.values()].filter(({ hunks }) => hunks > 0).map(({ path }) => path);
}

export async function refreshListing(): Promise<void> {
  const { project } = useProject.getState();
  const [listing, sourceChanged] = await Promise.all([request('project:list'), request('port:source-changed')]);
  if (!isStillOpen(project)) return;
  useProject.setState({ listing, sourceChanged, states: new Map(listing.states.map((state) => [state.path, state])) });
}

export async function refreshStates(paths: string[]): Promise<void> {
  const { project } = useProject.getState();
  if (!project?.port) return;
  const fresh = await request('file:states', paths);
  if (!isStillOpen(project)) return;
  const { states } = useProject.getState();
  const wasConflict = fresh.some(
    (state) => states.get(state.path)?.status === 'conflict' && state.status !== 'conflict',
  );
  useProject.setState({ states: new Map([...states, ...fresh.map((state) => [state.path, state] as const)]) });
  if (wasConflict) await refreshListing();
}
