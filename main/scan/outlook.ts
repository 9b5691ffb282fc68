import { posix } from 'node:path';
import { describeTarget } from '../port/describe';
import { discover, searchFor } from '../port/discover';
import { existingPath } from '../port/files';
import { generate } from '../port/generate';
import { loadTarget } from '../translate';
import { relativePath } from '../translate/build-files/tree';
import { languageOf } from '../translate/languages';
import type { Target } from '../translate/types';
import { Findings } from './findings';
import type { Outlook, ScanRequest } from './types';

export async function outlookOf({ folder, exclude }: ScanRequest, target: Target): Promise<Outlook> {
  const search = searchFor(existingPath(folder, 'The folder'), { exclude });
  const info = await loadTarget(target);
  const generated = await generate({
    search,
    found: discover(search),
    info,
    renames: new Map(),
    translate: info.translate,
  });
  const kinds = (await describeTarget(target)).notes;

  const blockers = new Findings();
  const blockersIn = new Map<string, number>();
  for (const output of generated.outputs.values()) {
    const isCode = output.source && !/make/.test(languageOf(output.source) ?? '');
    if (isCode && output.kind === 'text' && output.edits.length > 0) blockersIn.set(output.source!, 0);
  }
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
    files: blockersIn.size,
    automatic: [...blockersIn.values()].filter((count) => count === 0).length,
    blockers: blockers.list(),
    order: [...folders.values()].sort((a, b) => a.blockers - b.blockers || b.files - a.files),
  };
}
