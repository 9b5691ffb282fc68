import path from 'node:path';
import { WorkError } from '../errors';
import { SILENT } from '../jobs/context';
import { loadTarget, TARGET_NAMES } from '../translate';
import type { Note } from '../translate/types';
import { portChangedOnly, type Changes } from './changed-only';
import { commitOf } from './commit';
import { describeTarget } from './describe';
import { discover, searchFor } from './discover';
import { isInside, STATE_FOLDER, stateText, tableOf } from './files';
import { generate, settingsOf } from './generate';
import { MANIFEST_NAME, manifestText } from './manifest';
import { portNote } from './notes';
import { RULES_NAME } from './project-rules';
import { checkRequest } from './request';
import { CACHE_PATH, cacheKey, cacheOf, readCache, type SourceCache } from './source-cache';
import { Transaction } from './transaction';
import type { Manifest, Port, PortRequest, PortResult } from './types';
import { Updater } from './update';

const NOT_TO_COMMIT = ['build*/', 'cache/', 'history.json', 'local/', 'reference/', 'staging/'];
const SEVERITIES = ['blocker', 'check', 'tip'];

function inOrder(notes: Note[]): Note[] {
  const rank = (note: Note): number => SEVERITIES.indexOf(note.severity);
  return notes.sort(
    (a, b) => rank(a) - rank(b) || Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line,
  );
}

function putCache(transaction: Transaction, cache: SourceCache): void {
  transaction.putState(CACHE_PATH, JSON.stringify(cache));
}

function writeChanges(
  { directory, manifest: old }: Port,
  { outputs, notes, cache }: Changes,
  rules: Record<string, string>,
): PortResult {
  return Transaction.run(directory, (transaction) => {
    const part = { ...old, files: tableOf(Array.from(outputs.keys(), (file) => [file, old.files[file]] as const)) };
    const plainRules = new Set(old.plainRules);
    const updater = new Updater(
      { directory, old: part, outputs, folder: old.folder, plainRules, restore: [] },
      transaction,
    );
    updater.run();
    const { conflicts } = updater;
    const files = Object.assign(tableOf(), old.files, updater.records);
    const commit = commitOf(path.join(old.root, old.folder));
    const manifest = { ...old, commit, files, notes: inOrder(notes), conflicts };
    putCache(transaction, { ...cache, key: cacheKey(manifest, rules) });
    transaction.putState(`${STATE_FOLDER}/${MANIFEST_NAME}`, manifestText({ directory, manifest }));
    const changed = new Map(updater.changes.map(({ path: file, change }) => [file, change]));
    const listed = Object.keys(files).map((file) => ({
      path: file,
      source: files[file].source,
      change: changed.get(file) ?? 'none',
    }));
    return { directory, manifest, files: listed, notes: manifest.notes, conflicts };
  });
}

/** Creates a port, or ports again into an existing one. */
export async function portProject(request: PortRequest, context = SILENT): Promise<PortResult> {
  const { directory, old, source, target, options, rules } = checkRequest(request);
  const search = searchFor(source, options, directory);
  const settings = settingsOf(await loadTarget(target), options, rules);
  const { info, renames } = settings;
  if (options.engine)
    settings.translate = await (await import('../engines')).engineTranslator(options.engine, target, context);

  request.onProgress?.('Reading the source');
  const isRoutine =
    old && old.source === source && old.conflicts.length === 0 && !request.restore?.length && !request.rules;
  const cache = isRoutine && readCache(directory, cacheKey({ ...old, options }, rules), search);
  const changes = cache && portChangedOnly({ directory, manifest: old, search, info, renames, cache });
  if (changes) return writeChanges({ directory, manifest: old }, changes, rules);

  const readFrom = Date.now();
  const found = discover(search);
  // A root only grows, so that files do not move about in the port.
  if (old && !options.root && isInside(old.root, found.root)) found.root = old.root;

  request.onProgress?.('Translating');
  const { outputs, folder, build, notes, hasGpuCode, relations } = await generate({ ...settings, search, found });
  if (!hasGpuCode && !notes.some(({ severity }) => severity === 'blocker')) {
    const note = portNote(
      'no-gpu-code',
      path.relative(found.root, source),
      `${source} has no ${TARGET_NAMES[target].from} code.`,
    );
    if (!search.file && !old) throw new WorkError(note.message);
    notes.push(note);
  }

  request.onProgress?.('Writing the port');
  const described = Object.entries((await describeTarget(target)).rules);
  const plainRules = new Set(described.filter(([, rule]) => rule.plainRename).map(([name]) => name));
  return Transaction.run(directory, (transaction) => {
    const updater = new Updater(
      { directory, old, outputs, folder, plainRules, restore: request.restore ?? [] },
      transaction,
    );
    updater.run();
    const { records: files, conflicts } = updater;
    const isNews = ({ code, file }: Note): boolean =>
      code !== 'file-not-read' || !notes.some((one) => one.file === file);
    const manifest: Manifest = {
      version: 1,
      source,
      root: found.root,
      folder,
      commit: commitOf(search.folder),
      target,
      options,
      build,
      files,
      plainRules: [...plainRules],
      notes: inOrder([...notes, ...updater.notes.filter(isNews)]),
      conflicts,
    };
    const isPlain =
      !options.buildTarget &&
      found.problems.every(({ code }) => code === 'outside-root' || code === 'samples-header') &&
      updater.notes.length === 0;
    if (relations && isPlain && hasGpuCode)
      putCache(transaction, cacheOf(found, readFrom, relations, cacheKey(manifest, rules)));
    else if (old) transaction.remove(CACHE_PATH);
    if (!old)
      transaction.putState(`${STATE_FOLDER}/.gitignore`, `${NOT_TO_COMMIT.map((name) => `/${name}`).join('\n')}\n`);
    if (request.rules) transaction.putState(`${STATE_FOLDER}/${RULES_NAME}`, stateText({ renames: rules }));
    transaction.putState(`${STATE_FOLDER}/${MANIFEST_NAME}`, manifestText({ directory, manifest }));
    return { directory, manifest, files: updater.changes, notes: manifest.notes, conflicts };
  });
}
