import { StateEffect, StateField, type Text, type Transaction } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import type { Hunk, LineRange } from '../../main/port/types';
import type { Severity } from '../../main/translate/types';
import { lengthOf, type Side, type Stretch } from './layout';
import { changedWords, type Span } from './words';

/** A note or a compiler's message, on a line of the current text. */
export interface Remark {
  /** From 0. */
  line: number;
  severity: Severity | 'error' | 'warning';
  message: string;
}

/** What one editor of a diff draws. */
export interface Review {
  side: Side;
  texts: Record<Side, Text>;
  hunks: readonly Hunk[];
  selected?: string;
  remarks: readonly Remark[];
  conflicts: readonly LineRange[];
  breakpoints: readonly number[];
  /** Where lines wrap. */
  columns: number;
  /** Everything that changes heights: folds, fillers and removed lines. */
  blocks: DecorationSet;
}

export const updateReview = StateEffect.define<Partial<Review>>();

/** Until the worker has seen an edit, hunks move with the text around them. */
function follow(review: Review, { changes, startState, newDoc }: Transaction): Review {
  const moved = { ...review, texts: { ...review.texts, current: newDoc }, blocks: review.blocks.map(changes) };
  if (startState.doc.lines === newDoc.lines) return moved;
  const line = (old: number): number => newDoc.lineAt(changes.mapPos(startOf(startState.doc, old))).number - 1;
  const range = ({ from, to }: LineRange): LineRange => ({ from: line(from), to: line(to) });
  return {
    ...moved,
    hunks: review.hunks.map((hunk) => ({ ...hunk, current: range(hunk.current) })),
    conflicts: review.conflicts.map(range),
    breakpoints: [...new Set(review.breakpoints.map(line))],
    remarks: review.remarks.map((remark) => ({ ...remark, line: line(remark.line) })),
  };
}

export const reviewField = StateField.define<Review>({
  create: ({ doc }) => ({
    side: 'current',
    texts: { original: doc, current: doc },
    hunks: [],
    remarks: [],
    conflicts: [],
    breakpoints: [],
    columns: Infinity,
    blocks: Decoration.none,
  }),
  update(review, transaction) {
    if (transaction.docChanged) review = follow(review, transaction);
    for (const effect of transaction.effects) if (effect.is(updateReview)) review = { ...review, ...effect.value };
    return review;
  },
  provide: (field) => EditorView.decorations.from(field, (review) => review.blocks),
});

export function startOf(text: Text, line: number): number {
  return line < text.lines ? text.line(line + 1).from : text.length;
}

export function endOf(text: Text, line: number): number {
  return line < text.lines ? text.line(line + 1).to : text.length;
}

export function textOf(text: Text, { from, to }: LineRange): string {
  return to > from ? text.sliceString(startOf(text, from), endOf(text, to - 1)) : '';
}

/** The changed words of one line of a hunk, as offsets into that line. */
export function changedWordsOn(texts: Record<Side, Text>, hunk: Stretch, side: Side, line: number): Span[] {
  const row = line - hunk[side].from;
  const paired = lengthOf(hunk.original) === lengthOf(hunk.current);
  if (!paired && lengthOf(hunk.original) + lengthOf(hunk.current) > 150) return [];
  const range = (one: Side): LineRange =>
    paired ? { from: hunk[one].from + row, to: hunk[one].from + row + 1 } : hunk[one];
  const compared = {
    original: textOf(texts.original, range('original')),
    current: textOf(texts.current, range('current')),
  };
  const text = textOf(texts[side], { from: line, to: line + 1 });
  const offset = startOf(texts[side], line) - startOf(texts[side], range(side).from);
  const indent = text.length - text.trimStart().length;
  return changedWords(compared, side)
    .map(([from, to]): Span => [Math.max(from - offset, indent), Math.min(to - offset, text.length)])
    .filter(([from, to]) => from < to);
}
