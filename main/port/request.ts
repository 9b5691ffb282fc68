import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from '../errors';
import { TARGET_NAMES } from '../translate';
import type { Target } from '../translate/types';
import { existingPath, isInside, STATE_FOLDER, statOf } from './files';
import { readManifest } from './manifest';
import { checkRules, readProjectRules, RULES_NAME } from './project-rules';
import type { Manifest, PortOptions, PortRequest } from './types';

export interface CheckedRequest {
  directory: string;
  /** Absent for a first port. */
  old: Manifest | undefined;
  source: string;
  target: Target;
  options: PortOptions;
  rules: Record<string, string>;
}

/** The real path of a folder that may not exist yet. */
function resolved(folder: string): string {
  return fs.existsSync(folder)
    ? fs.realpathSync.native(folder)
    : path.join(resolved(path.dirname(folder)), path.basename(folder));
}

function checkDestination(directory: string, source: string, old: Manifest | undefined): void {
  if (isInside(directory, source))
    throw new UsageError(`${directory} holds the source, which is only read. Choose another folder for the port.`);
  if (old) {
    if (old.source === source || !fs.existsSync(old.source)) return;
    throw new UsageError(`${directory} is a port of ${old.source}. Choose another folder for this one.`);
  }
  const stats = statOf(directory);
  if (stats && !stats.isDirectory())
    throw new UsageError(`${directory} is a file. Choose a new or empty folder for the port.`);
  const stranger = stats && fs.readdirSync(directory).find((name) => name !== STATE_FOLDER && name !== '.git');
  if (stranger)
    throw new UsageError(
      `${directory} holds other files, such as ${stranger}. Choose a new or empty folder for the port.`,
    );
}

function optionsOf(request: PortRequest, earlier: PortOptions = {}): PortOptions {
  const engine = request.engine ?? earlier.engine;
  return {
    engine: engine === 'built-in' ? undefined : engine,
    root: request.root ? existingPath(request.root, 'The root') : earlier.root,
    includeFolders:
      request.includeFolders?.map((one) => existingPath(one, 'The include folder')) ?? earlier.includeFolders,
    exclude: request.exclude ?? earlier.exclude,
    dialect: request.dialect ?? earlier.dialect,
    memory: request.memory ?? earlier.memory,
    loops: request.loops ?? earlier.loops,
    buildTarget: (request.buildTarget ?? earlier.buildTarget) || undefined,
  };
}

/** Fills in what a request leaves to the earlier port, and refuses what cannot be done. */
export function checkRequest(request: PortRequest): CheckedRequest {
  const directory = resolved(path.resolve(request.out));
  const old = readManifest(directory);
  const [given, target] = [request.source ?? old?.source, request.target ?? old?.target];
  if (!given) throw new UsageError(`${request.out} is not a port yet. Name the folder or file to port.`);
  if (!target) throw new UsageError(`Name the target with --to: ${Object.keys(TARGET_NAMES).join(', ')}.`);
  if (old && old.target !== target) {
    throw new UsageError(
      `${directory} is a port to ${TARGET_NAMES[old.target].to}. Choose another folder for this one.`,
    );
  }
  const source = existingPath(given, 'The source');
  checkDestination(directory, source, old);
  const options = optionsOf(request, old?.options);
  const rules = { ...readProjectRules({ directory }), ...checkRules(request.rules ?? {}) };

  if (options.engine && Object.keys(rules).length > 0) {
    throw new UsageError(
      `Project rules need the built-in translator. Remove them from ${STATE_FOLDER}/${RULES_NAME}, or port with --with built-in.`,
    );
  }
  if ((options.dialect === 'standard' || options.memory === 'buffers') && (target !== 'sycl' || options.engine))
    throw new UsageError('--dialect standard and --memory buffers are for the built-in translator to SYCL.');
  return { directory, old, source, target, options, rules };
}
