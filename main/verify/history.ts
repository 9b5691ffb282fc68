import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { openProject, originalOf, type Project } from '../build/project';
import { readSettings } from '../build/settings';
import type { Settings } from '../build/settings-schema';
import { productsOf } from '../build/workspace';
import { digest } from '../jobs/files';
import { readJsonFile, writeJsonFile } from '../jobs/json-file';
import type { HistoryEntry, VerdictRecord } from './types';

const LONGEST = 200;

const entry = z.looseObject({ verdict: z.string(), date: z.string(), code: z.string(), saved: z.optional(z.string()) });
const historySchema = z.object({ version: z.literal(1), entries: z._default(z.array(entry), []) });

const fileOf = (root: string): string => path.join(root, '.portwright/history.json');

/** All that a verdict rests on: the code of the port and of its original, and the settings. */
export function codeDigest(project: Project, settings: Settings, generated: string[]): string {
  const original = project.manifest ? [...originalOf(project.root, project.manifest).code] : [];
  return digest([[...project.code].filter(([file]) => !generated.includes(file)), original, settings]);
}

function withSaved(code: string, root: string, saved?: string): string {
  const file = saved && path.resolve(root, saved);
  return digest([code, file && statSync(file, { throwIfNoEntry: false })?.isFile() && digest(readFileSync(file))]);
}

/** Fails if a verdict could not be entered, as after a bad merge of the file. */
export async function checkHistory(root: string): Promise<void> {
  await readJsonFile(fileOf(root), historySchema);
}

/** `savedFile` is the saved output that the verdict used, if it used any. */
export async function addToHistory(
  root: string,
  record: VerdictRecord,
  code: string,
  savedFile?: string,
): Promise<void> {
  const { entries } = await readJsonFile(fileOf(root), historySchema);
  const saved = savedFile && path.relative(root, savedFile);
  const newest = { ...record, saved, code: withSaved(code, root, saved) };
  await writeJsonFile(fileOf(root), historySchema, { version: 1, entries: [newest, ...entries].slice(0, LONGEST) });
}

/** Past verdicts, newest first. */
export async function readHistory(folder: string): Promise<HistoryEntry[]> {
  const { entries } = await readJsonFile(fileOf(folder), historySchema);
  if (entries.length === 0 && existsSync(folder)) return [];
  const project = await openProject(folder);
  const now = codeDigest(project, await readSettings(folder), await productsOf(project));
  return entries.map(({ code, saved, ...record }) => ({
    ...(record as unknown as VerdictRecord),
    stale: code !== withSaved(now, project.root, saved),
  }));
}
