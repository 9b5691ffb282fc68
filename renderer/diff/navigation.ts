// Moving through a port from the keyboard: by hunk, by note and by file.
import type { Hunk } from '../../main/port/types';
import type { Note, Rule } from '../../main/translate/types';
import { markReviewed, openPlace, useDocument } from '../state/document';
import { changedPaths, isReviewed, portedPath, useProject } from '../state/project';
import { notify } from '../state/ui';
import { lengthOf } from './layout';

type Direction = 1 | -1;

export function isPlainRename(hunk: Hunk, rules: Record<string, Rule>): boolean {
  const sameShape = lengthOf(hunk.original) === lengthOf(hunk.current);
  return sameShape && !hunk.handEdited && hunk.rules.every((rule) => rules[rule]?.plainRename);
}

/** The next of `paths` in the tree's order, going round at the end. */
function nextOf(paths: string[], direction: Direction): string | undefined {
  const all = useProject.getState().listing?.paths ?? [];
  const wanted = new Set(paths);
  const at = all.indexOf(useDocument.getState().destination?.path ?? '');
  const rotated = at < 0 ? all : [...all.slice(at + 1), ...all.slice(0, at)];
  return (direction > 0 ? rotated : rotated.toReversed()).find((path) => wanted.has(path));
}

function changedInTreeOrder(): string[] {
  const changed = new Set(changedPaths());
  return useProject.getState().listing?.paths.filter((path) => changed.has(path)) ?? [];
}

export async function stepFile(direction: Direction, hunk: 'first' | 'last' = 'first'): Promise<void> {
  const path = nextOf(changedInTreeOrder(), direction);
  if (path) await openPlace({ path }, { hunk });
}

export async function stepHunk(direction: Direction): Promise<void> {
  if (!useDocument.getState().editor?.step(direction)) await stepFile(direction, direction > 0 ? 'first' : 'last');
}

export function openNote(note: Note): Promise<void> {
  return openPlace({ path: portedPath(note.file), line: note.line, side: 'original' });
}

export async function stepNote(direction: Direction): Promise<void> {
  const { document, editor } = useDocument.getState();
  const lines = document?.kind === 'text' ? document.notes.map((note) => note.currentLine) : [];
  lines.sort((a, b) => direction * (a - b));
  const line = editor && lines.find((one) => direction * (one - 1 - editor.line) > 0);
  if (editor && line) return editor.reveal({ line }, true);

  const { listing, states } = useProject.getState();
  const noted = [...states.values()].filter((state) => Object.values(state.notes).some(Boolean));
  const path = nextOf(
    noted.map((state) => state.path),
    direction,
  );
  if (!path)
    return lines[0] ? editor?.reveal({ line: lines[0] }, true) : notify({ tone: 'plain', text: 'There are no notes.' });
  const notes = listing!.notes.filter((note) => note.file === (states.get(path)!.source ?? path));
  await openNote(notes.toSorted((a, b) => direction * (a.line - b.line))[0]);
}

async function nextUnreviewedFile(): Promise<void> {
  const { states } = useProject.getState();
  const left = changedInTreeOrder().filter((path) => !isReviewed(states.get(path)!));
  const path = nextOf(left, 1);
  if (path) await openPlace({ path }, { hunk: 'first' });
  else if (left.length === 0) notify({ tone: 'good', text: 'Every hunk is reviewed.' });
}

/** Marks the hunk and moves on to one that is not reviewed; on a reviewed hunk, takes the mark off. */
export async function reviewHunk(): Promise<void> {
  const editor = useDocument.getState().editor!;
  const hunk = editor.selected!;
  // Moving first lets the key be pressed again at once.
  const moved = hunk.reviewed || editor.step(1, { unreviewed: true });
  await markReviewed(!hunk.reviewed, hunk);
  if (!moved) await nextUnreviewedFile();
}

export async function reviewFile(): Promise<void> {
  const state = useProject.getState().states.get(useDocument.getState().document!.path);
  const reviewed = state !== undefined && isReviewed(state);
  await markReviewed(!reviewed);
  if (!reviewed) await nextUnreviewedFile();
}
