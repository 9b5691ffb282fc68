import { openSearchPanel } from '@codemirror/search';
import { Annotation, Compartment, EditorState, type Extension, Text } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import type { Hunk, LineRange, Resolution } from '../../main/port/types';
import type { Place, TextDocument } from '../../preload/types';
import { blocksOf } from './blocks';
import { changesBetween, editing } from './editing';
import { gutters } from './gutters';
import { facingLine, type Fold, foldsOf, hunkAt, type Side, stretchAt, successorOf, withContext } from './layout';
import { lineMarks } from './marks';
import { type Remark, type Review, reviewField, startOf, updateReview } from './review-field';
import { Sides } from './sides';
import { textSetup } from './syntax';

export interface EditorOptions {
  parent: HTMLElement;
  searchPlace: HTMLElement;
  document: TextDocument;
  onEdit?(text: () => string): void;
  onCursor?(line: number, hunk: Hunk | undefined): void;
  /** The editor keeps this file's entry current as lines move. */
  breakpoints?: Map<string, readonly number[]>;
  toggleReviewed?(hunk: Hunk): void;
  resolve?(choice: Resolution, region: number): void;
}

export interface Showing {
  document: TextDocument;
  remarks: Remark[];
  isHidden(hunk: Hunk): boolean;
  locked: boolean;
}

/** Marks a change that came from the file, and need not be saved to it. */
const fromDisk = Annotation.define<true>();

/** With more, each side is drawn in a task of its own, so that neither holds up the page. */
const MOST_HUNKS_AT_ONCE = 1000;

/** The diff of one file, with its current side editable. */
export class DiffEditor {
  private readonly sides: Sides;
  private readonly original: Text;
  private readonly lock = new Compartment();
  /** A file that is only mirrored or added is read whole. */
  private readonly foldable: boolean;
  /** Lines of the original that the user has asked to see. */
  private readonly opened: LineRange[] = [];
  private folds: Fold[] = [];
  private showing?: Showing;
  private lateDrawing?: number;

  constructor(private readonly options: EditorOptions) {
    const { document, parent, searchPlace } = options;
    const breakpoints = options.breakpoints?.get(document.path) ?? [];
    const { original = '', current, path } = document;
    this.original = Text.of(original.split('\n'));
    this.foldable = Boolean(original) && document.hunks.length > 0;
    const extensions = [this.setup('current', path), editing(current, searchPlace), this.lock.of([])];
    this.sides = new Sides(parent, { doc: current, extensions }, () => this.draw());
    this.view.dispatch({ effects: updateReview.of({ breakpoints }) });
  }

  private get view(): EditorView {
    return this.sides.current;
  }

  private get review(): Review {
    return this.view.state.field(reviewField);
  }

  /** The cursor's line, from 0. */
  get line(): number {
    return this.view.state.doc.lineAt(this.view.state.selection.main.head).number - 1;
  }

  get selected(): Hunk | undefined {
    return this.review.hunks.find((hunk) => hunk.id === this.review.selected);
  }

  /** The editable side stays, with its undo history. */
  setSplit(split: boolean): void {
    const extensions = [
      this.setup('original', `Original of ${this.options.document.path}`),
      EditorState.readOnly.of(true),
    ];
    this.sides.setOriginal(split ? { doc: this.original, extensions } : undefined);
    this.draw();
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.view.state.selection.main.head, { y: 'center' }) });
  }

  /** Takes over the file's text and hunks. With `unsaved` edits they describe an older text, and are left aside. */
  show(showing: Showing, unsaved: boolean): void {
    const { document, remarks, locked } = showing;
    this.showing = showing;
    this.view.dispatch({ effects: this.lock.reconfigure(EditorState.readOnly.of(locked)) });
    if (unsaved) return this.draw();
    const text = this.view.state.doc.toString();
    if (text !== document.current) {
      this.view.dispatch({ changes: changesBetween(text, document.current), annotations: fromDisk.of(true) });
    }
    const { hunks } = document;
    const selected = (this.selected && successorOf(this.selected, hunks)) ?? hunkAt(hunks, 'current', this.line);
    const conflicts = document.conflicts.map((conflict) => conflict.lines);
    this.draw({ hunks, remarks, conflicts, selected: selected?.id });
    this.options.onCursor?.(this.line, selected);
  }

  reveal({ line = 1, column = 1, side = 'current' }: Omit<Place, 'path'>, focus: boolean, hunk?: Hunk): void {
    const { doc } = this.view.state;
    const currentLine = side === 'current' ? line - 1 : facingLine(this.review.hunks, side, line - 1);
    const { from, to } = doc.lineAt(startOf(doc, currentLine));
    const anchor = Math.min(to, from + column - 1);
    this.view.dispatch({ selection: { anchor } });
    this.view.dispatch({ effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    if (hunk) this.select(hunk);
    const { original } = this.sides;
    if (side === 'original' && original) {
      const source = this.original.lineAt(startOf(this.original, line - 1));
      original.dispatch({ selection: { anchor: source.from, head: source.to } });
      if (focus) original.focus();
    } else if (focus) this.view.focus();
  }

  /** Goes to the next or previous hunk that is shown, or with `fromEnd` to the first or last. False if there is none. */
  step(direction: 1 | -1, { focus = true, fromEnd = false, unreviewed = false } = {}): boolean {
    const { hunks } = this.review;
    const at = this.selected ? hunks.indexOf(this.selected) : undefined;
    const beyond = (hunk: Hunk, index: number): boolean =>
      fromEnd || direction * (at === undefined ? hunk.current.from - this.line : index - at) > 0;
    const wanted = (hunk: Hunk, index: number): boolean =>
      beyond(hunk, index) && !this.showing?.isHidden(hunk) && !(unreviewed && hunk.reviewed);
    const hunk = direction > 0 ? hunks.find(wanted) : hunks.findLast(wanted);
    if (hunk) this.reveal({ line: hunk.current.from + 1 }, focus, hunk);
    return hunk !== undefined;
  }

  /** Goes to where reviewing this file begins: a conflict, or else the first or last hunk that is not reviewed. */
  start(direction: 1 | -1, focus: boolean): boolean {
    const [conflict] = this.review.conflicts;
    if (conflict) this.reveal({ line: conflict.from + 1 }, focus);
    const options = { focus, fromEnd: true };
    return Boolean(conflict) || this.step(direction, { ...options, unreviewed: true }) || this.step(direction, options);
  }

  toggleBreakpoint(line = this.line): void {
    if (!this.options.breakpoints) return;
    const others = this.review.breakpoints.filter((one) => one !== line);
    this.draw({ breakpoints: others.length < this.review.breakpoints.length ? others : [...others, line] });
  }

  find(): void {
    openSearchPanel(this.view);
  }

  focus(): void {
    this.view.focus();
  }

  destroy(): void {
    clearTimeout(this.lateDrawing);
    this.sides.destroy();
  }

  private setup(side: Side, label: string): Extension {
    return [
      textSetup(this.options.document.language),
      reviewField,
      lineMarks,
      gutters(this.options.toggleReviewed, side === 'current' ? (line) => this.toggleBreakpoint(line) : undefined),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of((update) => this.onUpdate(side, update)),
    ];
  }

  private select(hunk: Hunk | undefined): void {
    if (hunk?.id !== this.review.selected) {
      const effects = updateReview.of({ selected: hunk?.id });
      this.view.dispatch({ effects });
      this.sides.original?.dispatch({ effects });
    }
    this.options.onCursor?.(this.line, hunk);
  }

  private onUpdate(side: Side, { state, selectionSet, docChanged, transactions }: ViewUpdate): void {
    if (side === 'current')
      this.options.breakpoints?.set(this.options.document.path, state.field(reviewField).breakpoints);
    if (transactions.some((one) => one.annotation(fromDisk))) return;
    if (docChanged) this.options.onEdit?.(() => state.doc.toString());
    if (!selectionSet) return;
    const line = state.doc.lineAt(state.selection.main.head).number - 1;
    const { hunks } = this.review;
    if (!docChanged && stretchAt(this.folds, side, line)) {
      const from = side === 'original' ? line : facingLine(hunks, side, line);
      this.opened.push(withContext({ from, to: from + 1 }));
      this.draw();
    }
    this.select(hunkAt(hunks, side, line));
  }

  private draw(changes: Partial<Review> = {}): void {
    if (!this.showing) return;
    const texts = { original: this.original, current: this.view.state.doc };
    const review = { ...this.review, ...changes, texts, columns: this.sides.columns };
    const kept = [
      ...review.remarks.map((remark) => remark.line),
      ...review.breakpoints,
      ...(this.view.state.selection.main.head > 0 ? [this.line] : []),
    ]
      .map((line) => facingLine(review.hunks, 'current', line))
      .map((from) => withContext({ from, to: from + 1 }));
    this.folds = this.foldable
      ? foldsOf(review.hunks, this.original.lines, [...kept, ...this.opened], this.showing.isHidden)
      : [];
    const blocks = blocksOf({
      ...review,
      folds: this.folds,
      split: this.sides.original !== undefined,
      resolve: (choice, region) => this.options.resolve?.(choice, region),
      openFold: (fold) => {
        this.opened.push(fold.original);
        this.draw();
      },
    });
    this.view.dispatch({ effects: updateReview.of({ ...review, blocks: blocks.current }) });
    const drawOriginal = (): void =>
      this.sides.original?.dispatch({
        effects: updateReview.of({
          ...this.review,
          side: 'original',
          remarks: [],
          breakpoints: [],
          blocks: blocks.original,
        }),
      });
    clearTimeout(this.lateDrawing);
    if (review.hunks.length <= MOST_HUNKS_AT_ONCE) drawOriginal();
    else this.lateDrawing = window.setTimeout(drawOriginal);
  }
}
