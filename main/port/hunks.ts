import { applyEdits } from '../translate/edits';
import { lineEndAfter } from '../translate/syntax/lines';
import type { Edit } from '../translate/types';
import { hunkNamer, hunkNumberer, isNumberedId } from './hunk-ids';
import { diffLines, isEmpty, joinLines, narrow, overlaps, splitLines, type LineChange } from './line-diff';
import type { Hunk } from './types';

/** `before` is in the generated text and `after` in the original, so that it lines up with hand edits. */
export interface GeneratedHunk extends LineChange {
  rules: string[];
}

function countLineEnds(text: string, from: number, to: number): number {
  let count = 0;
  for (let at = text.indexOf('\n', from); at >= 0 && at < to; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** The lines that edits change. Neighbours join, unless only one of them is a plain rename. */
export function generatedHunks(
  original: string,
  edits: readonly Edit[],
  plainRules: ReadonlySet<string>,
): GeneratedHunk[] {
  const hunks: GeneratedHunk[] = [];
  const isPlain = (rules: string[]): boolean => rules.every((rule) => plainRules.has(rule));
  let reached = 0;
  let line = 0;
  let shift = 0;
  for (let next = 0; next < edits.length;) {
    const start = edits[next].start === 0 ? 0 : original.lastIndexOf('\n', edits[next].start - 1) + 1;
    const group: Edit[] = [];
    let end = start;
    do {
      const edit = edits[next++];
      group.push({ start: edit.start - start, end: edit.end - start, text: edit.text, rule: edit.rule });
      const startsLine = edit.start === 0 || original[edit.start - 1] === '\n';
      const keepsLineEnd =
        original[edit.end - 1] === '\n' &&
        (edit.text === '' ? startsLine && group.length === 1 : edit.text.endsWith('\n'));
      if (edit.end >= end) end = keepsLineEnd ? edit.end : lineEndAfter(original, edit.end);
    } while (next < edits.length && (edits[next].start < end || end === original.length));

    line += countLineEnds(original, reached, start);
    reached = start;
    const old = splitLines(original.slice(start, end));
    const fresh = splitLines(applyEdits(original.slice(start, end), group));
    const change = narrow(fresh, old, { before: { from: 0, to: fresh.length }, after: { from: 0, to: old.length } });
    const before = { from: line + shift + change.before.from, to: line + shift + change.before.to };
    const after = { from: line + change.after.from, to: line + change.after.to };
    shift += fresh.length - old.length;
    if (isEmpty(change)) continue;

    const rules = group.length === 1 ? [group[0].rule] : [...new Set(group.map(({ rule }) => rule))];
    const last = hunks.at(-1);
    if (last?.after.to === after.from && isPlain(last.rules) === isPlain(rules)) {
      last.before.to = before.to;
      last.after.to = after.to;
      for (const rule of rules) if (!last.rules.includes(rule)) last.rules.push(rule);
    } else {
      hunks.push({ before, after, rules });
    }
  }
  return hunks;
}

/** The generated hunks and the hand edits of one file, as one list. */
export function reviewHunks(
  texts: Record<'original' | 'generated' | 'current', string>,
  generated: GeneratedHunk[],
  reviewed: ReadonlySet<string>,
): Hunk[] {
  const [original, base, current] = [texts.original, texts.generated, texts.current].map(splitLines);
  const idOf = hunkNamer(base);
  const numberedIdOf = [...reviewed].some(isNumberedId) ? hunkNumberer() : undefined;
  return Array.from(overlaps(generated, diffLines(base, current)), ({ base, left, right, fromLeft, hasRight }) => {
    const text = `${joinLines(original, left)}\0${joinLines(current, right)}`;
    const id = idOf(text, base);
    const numberedId = numberedIdOf?.(text) ?? id;
    const rules = [...new Set(fromLeft.flatMap((hunk) => hunk.rules))];
    return {
      id,
      original: left,
      generated: base,
      current: right,
      rules,
      handEdited: hasRight,
      reviewed: reviewed.has(id) || reviewed.has(numberedId),
    };
  });
}

/** Maps a line, counted from 1, from one side of the hunks to the other. */
export function mapLine(
  hunks: readonly Hunk[],
  line: number,
  from: 'original' | 'current',
  to: 'original' | 'current',
): number {
  const hunk = hunks.findLast((one) => one[from].from < line);
  if (!hunk) return line;
  if (line > hunk[from].to) return line - hunk[from].to + hunk[to].to;
  return Math.max(1, Math.min(line - hunk[from].from + hunk[to].from, hunk[to].to));
}
