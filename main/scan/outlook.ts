import { posix } from 'node:path';
import { describeTarget } from '../port/describe';
import { discover, searchFor } from '../port/discover';
import { existingPath } from '../port/files';
import { generate, settingsOf } from '../port/generate';
import { isSupportFile } from '../port/view';
import { loadTarget } from '../translate';
import { relativePath } from '../translate/build-files/tree';
import type { Target } from '../translate/types';
import { Findings } from './findings';
import type { Outlook, OutlookRequest } from './types';

export async function outlookOf({ folder, rules = {}, ...options }: OutlookRequest, target: Target): Promise<Outlook> {
  const search = searchFor(existingPath(folder, 'The folder'), options);
  const settings = settingsOf(await loadTarget(target), options, rules);
  const generated = await generate({ ...settings, search, found: discover(search) });
  const kinds = (await describeTarget(target)).notes;

  const edited = [...generated.outputs].filter(([, output]) => output.kind === 'text' && output.edits.length > 0);
  const changed = edited.flatMap(([, { source }]) => source ?? []);
  const added = edited.filter(([file, { source }]) => !source && !isSupportFile(file));

  const blockers = new Findings();
  const blockersIn = new Map(changed.map((file) => [file, 0]));
  for (const { code, file, line } of generated.notes
    .filter(({ severity }) => severity === 'blocker')
    .sort((a, b) => a.line - b.line)) {
    blockers.add({ name: kinds[code].title }, relativePath(generated.folder, file), line);
    blockersIn.set(file, (blockersIn.get(file) ?? 0) + 1);
  }

  const folders = new Map<string, Outlook['order'][number]>();
  for (const [file, count] of blockersIn) {
    const name = posix.dirname(relativePath(generated.folder, file));
    const { files = 0, blockers = 0 } = folders.get(name) ?? {};
    folders.set(name, { folder: name, files: files + 1, blockers: blockers + count });
  }
  return {
    target,
    changed: changed.length,
    added: added.length,
    files: blockersIn.size,
    automatic: [...blockersIn.values()].filter((count) => count === 0).length,
    blockers: blockers.list(),
    order: [...folders.values()].sort((a, b) => a.blockers - b.blockers || b.files - a.files),
  };
}
