// The file on screen. Edits are saved as they are typed, so nothing waits in the window to be lost.
import { create } from 'zustand';
import type { Hunk, Resolution } from '../../main/port/types';
import type { FileDocument, Place } from '../../preload/types';
import { request } from '../bridge';
import type { DiffEditor } from '../diff/editor';
import { refreshStates } from './project';

const SAVE_DELAY_MS = 120;

/** Where to go once the file is shown: a line, or its first or last hunk. */
export type Destination = Place & { focus: boolean; hunk?: 'first' | 'last' };

interface DocumentState {
  destination?: Destination;
  document?: FileDocument;
  /** Why the file could not be read. */
  problem?: string;
  saveProblem?: string;
  editor?: DiffEditor;
  cursor?: { line: number; hunk?: Hunk };
}

export const useDocument = create<DocumentState>(() => ({}));

let unsaved: (() => string) | undefined;
/** The text that the unsaved edits were made to. */
let loaded = '';
let timer: ReturnType<typeof setTimeout> | undefined;
let queue: Promise<unknown> = Promise.resolve();

export const hasUnsavedEdits = (): boolean => unsaved !== undefined;

/** Reads and writes happen one at a time, so that an old answer never replaces a newer one. */
function inTurn(work: () => Promise<void>): Promise<void> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

function accept(document: FileDocument): void {
  // Whatever changed on disk meanwhile is merged in by the next save.
  if (unsaved) return;
  if (document.kind === 'text') loaded = document.current;
  useDocument.setState({ document, problem: undefined });
}

async function write(): Promise<void> {
  while (unsaved) {
    const { document } = useDocument.getState();
    if (document?.kind !== 'text') return;
    const [edit, text] = [unsaved, unsaved()];
    try {
      const saved = await request('file:save', { path: document.path, text, loaded, format: document.format });
      loaded = text;
      if (unsaved === edit) unsaved = undefined;
      useDocument.setState({ saveProblem: undefined });
      accept(saved);
      void refreshStates([document.path]);
    } catch (error) {
      useDocument.setState({ saveProblem: (error as Error).message });
      throw new Error(`${document.path} could not be saved. ${(error as Error).message}`, { cause: error });
    }
  }
}

/** Rejects if the edits cannot be written; they then stay in the editor. */
export function saveNow(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  return inTurn(write);
}

export function edited(text: () => string): void {
  unsaved = text;
  timer ??= setTimeout(() => saveNow().catch(() => {}), SAVE_DELAY_MS);
}

export function discardEdits(): Promise<void> {
  unsaved = undefined;
  useDocument.setState({ saveProblem: undefined });
  return reloadDocument();
}

export function openPlace(place: Place, options: Partial<Destination> = {}): Promise<void> {
  const destination = { ...place, focus: true, ...options };
  return inTurn(async () => {
    await write();
    const { document } = useDocument.getState();
    if (document?.path === place.path) return useDocument.setState({ destination });
    const read = await request('file:read', place.path).catch((error: Error) => error);
    // The old file can be typed in until the new one is shown.
    await write();
    if (read instanceof Error) return useDocument.setState({ destination, document: undefined, problem: read.message });
    if (read.kind === 'text') loaded = read.current;
    useDocument.setState({ destination, document: read, problem: undefined, cursor: undefined });
  });
}

export function closeDocument(): Promise<void> {
  return inTurn(async () => {
    await write();
    useDocument.setState({ destination: undefined, document: undefined, problem: undefined, cursor: undefined });
  });
}

export function reloadDocument(): Promise<void> {
  return inTurn(async () => {
    const path = useDocument.getState().destination?.path;
    if (path !== undefined) accept(await request('file:read', path));
  });
}

/** Changes the file that is on screen now, though another may be by the time that its turn comes. */
function change(make: (path: string) => Promise<FileDocument>): Promise<void> {
  const shownPath = (): string | undefined => useDocument.getState().document?.path;
  const path = shownPath();
  return inTurn(async () => {
    if (path === undefined) return;
    await write();
    const changed = await make(path);
    if (shownPath() === path) accept(changed);
    await refreshStates([path]);
  });
}

/** Without hunks, these two act on the whole file. */
export const markReviewed = (reviewed: boolean, hunk?: Hunk): Promise<void> =>
  change((path) => request('file:review', { path, reviewed, hunks: hunk && [hunk.id] }));
export const revert = (to: 'original' | 'generated', hunk?: Hunk): Promise<void> =>
  change((path) => request('file:revert', { path, to, hunk: hunk?.id }));

function conflictCount(): number {
  const { document } = useDocument.getState();
  return document?.kind === 'text' ? document.conflicts.length : 0;
}

/** Regions are counted from the top, so a choice lapses if another is settled while it waits its turn. */
export function resolveConflict(choice: Resolution, region?: number): Promise<void> {
  const seen = conflictCount();
  return change((path) =>
    region === undefined || conflictCount() === seen
      ? request('file:resolve', { path, choice, region })
      : request('file:read', path),
  );
}
