import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { EngineComparison, TextDocument } from '../../../preload/types';
import type { JobContext } from '../../jobs/context';
import { type Port, portProject } from '../../port';
import { diffLines, splitLines } from '../../port/line-diff';
import { readRecord } from '../../port/records';
import { textDocument } from './documents';
import { toEditorText } from './editor-text';

/** All of them travel to the window at once. */
const MOST_FILES = 200;

function difference(file: string, ours: Port, theirs: Port): TextDocument {
  const [original, current] = [ours, theirs].map(({ directory }) => readRecord(directory, file).generated);
  const hunks = diffLines(splitLines(original), splitLines(current)).map(({ before, after }, index) => ({
    id: String(index),
    original: before,
    generated: after,
    current: after,
    rules: [],
    handEdited: false,
    reviewed: false,
  }));
  return { ...textDocument(file, current, false), original: toEditorText(original), hunks };
}

/** Ports the same source with another translator, into a folder that is thrown away. */
export async function compareWith(port: Port, engine: string, context: JobContext): Promise<EngineComparison> {
  const { source, root, target, options, files } = port.manifest;
  const out = fs.mkdtempSync(path.join(os.tmpdir(), 'portwright-comparison-'));
  try {
    const other = await portProject({ ...options, source, root, target, engine, out }, context);
    const differing = Object.entries(other.manifest.files).flatMap(([file, { kind, hash }]) =>
      kind === 'text' && files[file]?.kind === 'text' && files[file].hash !== hash ? file : [],
    );
    return {
      files: differing.slice(0, MOST_FILES).map((file) => difference(file, port, other)),
      differing: differing.length,
      blockers: other.notes.filter((note) => note.severity === 'blocker').length,
    };
  } finally {
    fs.rmSync(out, { recursive: true, force: true });
  }
}
