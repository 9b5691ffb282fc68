import fs from 'node:fs';
import path from 'node:path';
import { WorkError } from '../errors';
import { conflictsOf, type Port } from '../port';
import { repositoryOf } from '../port/commit';
import { isInside, statOf } from '../port/files';
import { readRecord } from '../port/records';
import { SourceTree } from '../port/source-tree';
import { liesIn } from '../port/transaction';
import { languageOf } from '../translate/languages';
import { gitDiff, type Version } from './git-diff';

/** `renames` turns the original into the port. `beside` adds the port as a folder of its own. */
export type PatchLayout = 'renames' | 'beside';

function versionOf(file: string, name: string): Version | undefined {
  const stats = statOf(file);
  if (stats?.isSymbolicLink()) return { path: name, text: fs.readlinkSync(file, 'latin1'), mode: '120000' };
  return stats?.isFile()
    ? { path: name, text: fs.readFileSync(file, 'latin1'), mode: stats.mode & 0o100 ? '100755' : '100644' }
    : undefined;
}

/** The port as it stands, hand edits and the user's own source files included. Paths start at the repository's top. */
export function patchReport(port: Port, layout: PatchLayout): string {
  const { directory, manifest } = port;
  const [conflict] = conflictsOf(port).filter(({ kind }) => kind === 'text');
  if (conflict) throw new WorkError(`${conflict.file} still has a conflict. Resolve it before making a patch.`);
  const top = repositoryOf(manifest.root) ?? manifest.root;
  const prefix = path.relative(top, manifest.root);
  const ownFiles = [...new SourceTree().walk(directory)]
    .map((entry) => path.relative(directory, entry.path))
    .filter((file) => !(file in manifest.files) && languageOf(file));
  const files = [...Object.keys(manifest.files), ...ownFiles].filter((file) => liesIn(directory, file)).sort();
  const current = (file: string, folder: string): Version | undefined =>
    versionOf(path.join(directory, file), path.posix.join(folder, file));

  if (layout === 'beside') {
    let folder = prefix ? `${prefix}-${manifest.target}` : manifest.target;
    while (statOf(path.join(top, folder))) folder += '-port';
    return files
      .map((file) => {
        const version = current(file, folder);
        if (version?.mode === '120000' && isInside(top, version.text)) {
          version.text = path.relative(path.join(top, path.dirname(version.path)), version.text);
        }
        return gitDiff(undefined, version);
      })
      .join('');
  }
  return files
    .map((file) => {
      const { source, kind = 'text' } = manifest.files[file] ?? {};
      if (kind !== 'text') return '';
      const after = current(file, prefix);
      if (!source) return gitDiff(undefined, after);
      const mode = versionOf(path.join(manifest.root, source), source)?.mode ?? '100644';
      return gitDiff(
        { path: path.posix.join(prefix, source), text: readRecord(directory, file).original, mode },
        after,
      );
    })
    .join('');
}
