import { language } from '@codemirror/language';
import { type EditorView, WidgetType } from '@codemirror/view';
import { highlightCode } from '@lezer/highlight';
import type { Resolution } from '../../main/port/types';
import { plural } from '../format';
import { type Fold, lengthOf, type Stretch } from './layout';
import { changedWordsOn, reviewField, textOf } from './review-field';
import { syntaxColours } from './syntax';

/** In pixels; editor.css has the same. */
export const LINE_HEIGHT = 19;
const BAR_HEIGHT = 26;
/** Removed lines are one widget, which is drawn whole. */
const MOST_REMOVED_LINES = 500;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Faces lines that only the other side has. */
export class Filler extends WidgetType {
  constructor(private readonly rows: number) {
    super();
  }
  override eq(other: Filler): boolean {
    return other.rows === this.rows;
  }
  override get estimatedHeight(): number {
    return this.rows * LINE_HEIGHT;
  }
  toDOM(): HTMLElement {
    const filler = element('div', 'diff-filler');
    filler.style.height = `${this.estimatedHeight}px`;
    return filler;
  }
}

export class FoldBar extends WidgetType {
  constructor(
    private readonly fold: Fold,
    private readonly open: (fold: Fold) => void,
  ) {
    super();
  }
  override eq({ fold }: FoldBar): boolean {
    const { original, renames } = this.fold;
    return fold.original.from === original.from && fold.original.to === original.to && fold.renames === renames;
  }
  override get estimatedHeight(): number {
    return BAR_HEIGHT;
  }
  toDOM(): HTMLElement {
    const { original, renames } = this.fold;
    const label = renames
      ? `${plural(lengthOf(original), 'line')} with ${plural(renames, 'plain rename')}`
      : plural(lengthOf(original), 'unchanged line');
    const bar = element('div', 'diff-fold', label);
    bar.title = 'Show these lines';
    bar.onclick = () => this.open(this.fold);
    return bar;
  }
}

/** The original's lines of a hunk, above the port's in the unified view. */
export class RemovedLines extends WidgetType {
  constructor(
    readonly hunk: Stretch,
    /** The hunk's text, by which a drawn widget is known to be still right. */
    private readonly key: string,
  ) {
    super();
  }
  override eq(other: RemovedLines): boolean {
    return other.key === this.key && other.hunk.original.from === this.hunk.original.from;
  }
  override get estimatedHeight(): number {
    return Math.min(lengthOf(this.hunk.original), MOST_REMOVED_LINES) * LINE_HEIGHT;
  }
  toDOM(view: EditorView): HTMLElement {
    const { texts } = view.state.field(reviewField);
    const { from, to } = this.hunk.original;
    const end = Math.min(to, from + MOST_REMOVED_LINES);
    const text = textOf(texts.original, { from, to: end });
    const block = element('div', 'diff-removed');
    let [line, column] = [from - 1, 0];
    let words = changedWordsOn(texts, this.hunk, 'original', from);
    const startLine = (): void => {
      [line, column] = [line + 1, 0];
      words = changedWordsOn(texts, this.hunk, 'original', line);
      block.append(element('div', 'diff-removed-line'));
    };
    const put = (code: string, colour: string): void => {
      const end = column + code.length;
      const cuts = [column, ...words.flat().filter((cut) => cut > column && cut < end), end];
      cuts.slice(1).forEach((to, index) => {
        const changed = words.some((word) => word[0] < to && to <= word[1]);
        const piece = code.slice(cuts[index] - column, to - column);
        block.lastElementChild!.append(element('span', changed ? `${colour} diff-word` : colour, piece));
      });
      column = end;
    };
    startLine();
    const parser = view.state.facet(language)!.parser;
    highlightCode(text, parser.parse(text), syntaxColours, put, startLine);
    if (end < to)
      block.append(element('div', 'diff-removed-line', `… ${plural(to - end, 'more line')} in the split view`));
    return block;
  }
}

const RESOLUTIONS: [Resolution, string][] = [
  ['yours', 'Keep mine'],
  ['generated', 'Take the new output'],
  ['both', 'Keep both'],
];

export class ConflictBar extends WidgetType {
  constructor(
    private readonly region: number,
    private readonly resolve: (choice: Resolution, region: number) => void,
  ) {
    super();
  }
  override eq(other: ConflictBar): boolean {
    return other.region === this.region;
  }
  override get estimatedHeight(): number {
    return 2 * LINE_HEIGHT;
  }
  toDOM(): HTMLElement {
    const buttons = RESOLUTIONS.map(([choice, label]) => {
      const button = element('button', 'button small', label);
      button.onclick = () => this.resolve(choice, this.region);
      return button;
    });
    return element('div', 'diff-conflict-bar', element('strong', '', 'Conflict'), ...buttons);
  }
}
