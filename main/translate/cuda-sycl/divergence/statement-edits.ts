import type { Region } from '../../cuda/source-file';
import { lineStart } from '../../syntax/lines';
import type { Span } from '../../syntax/tokens';
import type { FilePort } from '../file-port';
import type { RuleId } from '../reasons';

/** Inserts text ahead of a statement, and ahead of the `#pragma` that belongs to it. */
export function insertBeforeStatement(
  port: FilePort,
  region: Region,
  { from }: Span,
  text: string,
  rule: RuleId,
): void {
  const pragma =
    !region.macro && region.file.directivesAheadOf({ from, to: from + 1 }).find(({ name }) => name === 'pragma');
  if (!pragma) return port.insertBefore(region, from, text, rule);
  const { source } = region.tokens;
  const start = region.tokens.start(from);
  port.edits.insert(
    lineStart(source, pragma.start),
    source.slice(lineStart(source, start), start).replace(/\S.*/, '') + text.trimEnd() + port.lineEnd,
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
