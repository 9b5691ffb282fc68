import type { EditList } from '../edits';
import { lineEndOf, lineStart } from '../syntax/lines';
import type { Span } from '../syntax/tokens';
import type { Region } from './source-file';

/** Inserts text ahead of a statement, and ahead of the `#pragma` that belongs to it. */
export function insertBeforeStatement(
  edits: EditList,
  region: Region,
  { from }: Span,
  text: string,
  rule: string,
): void {
  const pragma =
    !region.macro && region.file.directivesAheadOf({ from, to: from + 1 }).find(({ name }) => name === 'pragma');
  const { source } = region.tokens;
  const start = region.tokens.start(from);
  if (!pragma) return edits.insert(start, text, rule);
  edits.insert(
    lineStart(source, pragma.start),
    source.slice(lineStart(source, start), start).replace(/\S.*/, '') + text.trimEnd() + lineEndOf(source),
    rule,
  );
}

/** Whether a conditional directive stands between two tokens, so that no pair of braces can safely span them. */
export function crossesConditional(region: Region, { from, to }: Span): boolean {
  if (region.macro) return false;
  let depth = 0;
  for (const { name } of region.file.directivesAheadOf({ from: from + 1, to })) {
    if (name.startsWith('if')) depth++;
    else if (/^(el|endif)/.test(name) && depth === 0) return true;
    else if (name === 'endif') depth--;
  }
  return depth !== 0;
}
