// Everything that changes a diff's heights. Lines wrap at a known column, so facing lines can be given equal heights
// without measuring them.
import type { Range, Text } from '@codemirror/state';
import { Decoration, type DecorationSet, type WidgetType } from '@codemirror/view';
import type { Resolution } from '../../main/port/types';
import { facingLine, type Fold, lengthOf, opposite, type Side, type Stretch, unfoldedParts } from './layout';
import { endOf, type Review, startOf, textOf } from './review-field';
import { ConflictBar, Filler, FoldBar, LINE_HEIGHT, RemovedLines } from './widgets';
import { wrappingOf } from './wrapping';

export interface BlockOptions extends Pick<Review, 'texts' | 'hunks' | 'conflicts' | 'columns'> {
  folds: readonly Fold[];
  split: boolean;
  openFold(fold: Fold): void;
  resolve(choice: Resolution, region: number): void;
}

const SIDES = ['original', 'current'] as const;

function rowsOf(text: Text, line: number, columns: number): number {
  return line < text.lines ? wrappingOf(text.line(line + 1).text, columns).rows : 1;
}

export function blocksOf(options: BlockOptions): Record<Side, DecorationSet> {
  const { texts, hunks, conflicts, folds, split, columns } = options;
  const ranges: Record<Side, Range<Decoration>[]> = { original: [], current: [] };
  const above = (side: Side, line: number, widget: WidgetType, order = -2): void => {
    const decoration = Decoration.widget({ widget, block: true, side: line < texts[side].lines ? order : 1 });
    ranges[side].push(decoration.range(startOf(texts[side], line)));
  };
  const heights: Decoration[] = [];
  const height = (rows: number): Decoration =>
    (heights[rows] ??= Decoration.line({ attributes: { style: `min-height:${rows * LINE_HEIGHT}px` } }));

  const align = (part: Stretch): void => {
    const rows = (side: Side, row: number): number => rowsOf(texts[side], part[side].from + row, columns);
    const shorter = lengthOf(part.original) < lengthOf(part.current) ? 'original' : 'current';
    const paired = lengthOf(part[shorter]);
    for (let row = 0; row < paired; row++) {
      const [original, current] = [rows('original', row), rows('current', row)];
      if (original === current) continue;
      const side = original < current ? 'original' : 'current';
      ranges[side].push(height(Math.max(original, current)).range(startOf(texts[side], part[side].from + row)));
    }
    let extra = 0;
    for (let row = paired; row < lengthOf(part[opposite(shorter)]); row++) extra += rows(opposite(shorter), row);
    if (extra > 0) above(shorter, part[shorter].to, new Filler(extra));
  };

  for (const hunk of hunks) {
    // An insertion that was taken out again has no lines on either side.
    if (SIDES.every((side) => lengthOf(hunk[side]) === 0))
      for (const side of SIDES) above(side, hunk[side].from, new Filler(1));
    for (const part of unfoldedParts(hunk, folds)) {
      if (split) align(part);
      else if (lengthOf(part.original) > 0) {
        const key = `${lengthOf(part.original)}:${textOf(texts.current, part.current)}`;
        above('current', part.current.from, new RemovedLines(part, key));
      }
    }
  }
  for (const fold of folds) {
    for (const side of SIDES) {
      const bar = Decoration.replace({ widget: new FoldBar(fold, options.openFold), block: true });
      ranges[side].push(bar.range(startOf(texts[side], fold[side].from), endOf(texts[side], fold[side].to - 1)));
    }
  }
  conflicts.forEach(({ from }, region) => {
    above('current', from, new ConflictBar(region, options.resolve), -1);
    above('original', facingLine(hunks, 'current', from), new Filler(2), -1);
  });
  return { original: Decoration.set(ranges.original, true), current: Decoration.set(ranges.current, true) };
}
