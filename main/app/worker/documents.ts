// Files as the editor reads and saves them.
import fs from 'node:fs';
import type { Input } from '../../../preload/channels';
import type { FileDocument, Folders, TextDocument } from '../../../preload/types';
import { WorkError } from '../../errors';
import { type Port, saveFile, viewFile } from '../../port';
import { writeAtomically } from '../../port/files';
import { isSupportFile } from '../../port/view';
import { languageOf } from '../../translate/languages';
import { confined, isWritable, requireWritable } from './confinement';
import { formatOf, fromEditorText, toEditorText } from './editor-text';
import { portOf } from './open-port';

/** Some 200,000 lines. Beyond it, passing the text around on each save would be felt. */
const LARGEST_SHOWN_BYTES = 8 << 20;

export function textDocument(path: string, bytes: string, editable: boolean): TextDocument {
  const format = formatOf(bytes);
  const current = toEditorText(bytes, format);
  return {
    kind: 'text',
    path,
    language: languageOf(path),
    editable,
    format,
    current,
    hunks: [],
    conflicts: [],
    notes: [],
  };
}

/** The port that generated a file; none for one that it only copied, or that the user or a program put there. */
function generatorOf(folders: Folders, path: string): Port | undefined {
  const port = folders.port === undefined ? undefined : portOf(folders);
  return port && port.manifest.files[path]?.kind === 'text' ? port : undefined;
}

export function readDocument(folders: Folders, path: string): FileDocument {
  const file = confined(folders, path);
  const facts = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!facts)
    return { kind: folders.port && path in portOf(folders).manifest.files ? 'deleted' : 'missing', path, size: 0 };
  const { size } = facts;
  if (!facts.isFile()) return { kind: 'link', path, size: 0 };
  if (size > LARGEST_SHOWN_BYTES) return { kind: 'too-large', path, size };

  const port = generatorOf(folders, path);
  if (!port) {
    const bytes = fs.readFileSync(file, 'latin1');
    return bytes.includes('\0') ? { kind: 'data', path, size } : textDocument(path, bytes, isWritable(folders));
  }
  const view = viewFile(port, path);
  if (view.kind !== 'text') return view;
  const { source, original, current, hunks, notes, conflicts } = view;
  return {
    ...textDocument(path, current, true),
    source,
    original: toEditorText(original),
    hunks: !source && isSupportFile(path) && !hunks.some((hunk) => hunk.handEdited) ? [] : hunks,
    notes,
    conflicts: conflicts.map(({ lines }) => ({ lines })),
  };
}

export function saveDocument(folders: Folders, { path, text, loaded, format }: Input<'file:save'>): FileDocument {
  const file = confined(folders, path);
  requireWritable(folders);
  if (fs.lstatSync(file, { throwIfNoEntry: false })?.isFile() === false) throw new WorkError(`${path} is a link.`);
  const [bytes, before] = [fromEditorText(text, format), fromEditorText(loaded, format)];
  const port = generatorOf(folders, path);
  if (port) saveFile(port, path, bytes, before);
  else if (fs.existsSync(file) && fs.readFileSync(file, 'latin1') !== before) {
    throw new WorkError('Another program changed the file while you typed. Copy your lines before you discard them.');
  } else writeAtomically(file, bytes, 'latin1');
  return readDocument(folders, path);
}
