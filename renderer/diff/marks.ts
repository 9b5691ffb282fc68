// The colours and changed words of the lines on screen.
import type { Range, Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view';
import { stretchAt } from './layout';
import { changedWordsOn, type Review, reviewField } from './review-field';
import { wrappingOf } from './wrapping';

const wholeWord = Decoration.mark({ class: 'diff-whole' });
const changedWord = Decoration.mark({ class: 'diff-word' });

function conflictPart({ conflicts, side }: Review, text: Text, line: number): string | undefined {
  const region = side === 'current' && conflicts.find(({ from, to }) => from <= line && line < to);
  if (!region) return undefined;
  if (/^([<=>|])\1{6}/.test(text.line(line + 1).text)) return 'diff-marker';
  for (let above = line; above > region.from; above--) {
    if (text.line(above).text.startsWith('=======')) return 'diff-generated';
  }
  return 'diff-hand';
}

export function classesOf(review: Review, text: Text, line: number): string {
  const hunk = stretchAt(review.hunks, review.side, line);
  const kind = review.side === 'original' ? 'diff-original' : hunk?.handEdited ? 'diff-hand' : 'diff-generated';
  const remark = review.remarks.find((one) => one.line === line);
  return [
    conflictPart(review, text, line) ?? (hunk && kind),
    hunk?.reviewed && 'diff-reviewed',
    hunk && hunk.id === review.selected && 'diff-selected',
    review.breakpoints.includes(line) && 'diff-breakpoint',
    remark && `diff-remark remark-${remark.severity}`,
  ]
    .filter(Boolean)
    .join(' ');
}

function decorate(view: EditorView): DecorationSet {
  const { doc } = view.state;
  const review = view.state.field(reviewField);
  const ranges: Range<Decoration>[] = [];
  for (const block of view.viewportLineBlocks) {
    const { from, to, number, text } = doc.lineAt(block.from);
    const classes = block.to === to && classesOf(review, doc, number - 1);
    const { rows, indent } = wrappingOf(block.to === to ? text : '', review.columns);
    if (rows > 1)
      ranges.push(Decoration.line({ attributes: { style: `text-indent:${indent}ch hanging` } }).range(from));
    if (!classes) continue;
    ranges.push(Decoration.line({ class: classes }).range(from));
    const hunk = stretchAt(review.hunks, review.side, number - 1);
    if (!hunk || conflictPart(review, doc, number - 1)) continue;
    for (const word of changedWordsOn(review.texts, hunk, review.side, number - 1)) {
      ranges.push(changedWord.range(from + word[0], from + word[1]));
    }
  }
  return Decoration.set(ranges, true);
}

export const reviewChanged = ({ state, startState }: ViewUpdate): boolean =>
  state.field(reviewField) !== startState.field(reviewField);

function keepWordsWhole({ state, viewportLineBlocks }: EditorView): DecorationSet {
  const { columns } = state.field(reviewField);
  return Decoration.set(
    viewportLineBlocks.flatMap((block) => {
      const { from, to, text } = state.doc.lineAt(block.from);
      const { moved } = wrappingOf(block.to === to ? text : '', columns);
      return moved.map((word) => wholeWord.range(from + word[0], from + word[1]));
    }),
  );
}

export const lineMarks = ViewPlugin.define(
  (view) => ({
    colours: decorate(view),
    words: keepWordsWhole(view),
    update(update) {
      if (!update.viewportChanged && !reviewChanged(update)) return;
      this.colours = decorate(view);
      this.words = keepWordsWhole(view);
    },
  }),
  {
    decorations: (marks) => marks.colours,
    provide: (plugin) => EditorView.outerDecorations.of((view) => view.plugin(plugin)?.words ?? Decoration.none),
  },
);
