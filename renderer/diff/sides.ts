import type { EditorStateConfig } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { facingLine, lengthOf, type Side, stretchAt } from './layout';
import { reviewField, startOf } from './review-field';
import { element } from './widgets';

/** The room left and right of a line's text, in pixels. */
const LINE_PADDING = 14;

/** One or two editors in one scrolling box. The current side gives the box its height, and the original follows it. */
export class Sides {
  readonly current: EditorView;
  original?: EditorView;
  /** Where lines wrap. */
  columns = 80;
  private readonly scroller = element('div', 'diff');
  private readonly observer = new ResizeObserver(() => this.measure() && this.onColumns());
  private drift = 0;

  constructor(
    parent: HTMLElement,
    current: EditorStateConfig,
    private readonly onColumns: () => void,
  ) {
    parent.append(this.scroller);
    this.current = this.editor('current', current);
    this.scroller.style.setProperty('--digits', String(Math.max(3, String(this.current.state.doc.lines).length)));
    this.observer.observe(this.current.dom);
  }

  /** Shows the original beside the current side, or takes it away. */
  setOriginal(original: EditorStateConfig | undefined): void {
    this.original?.dom.parentElement?.remove();
    this.original?.destroy();
    this.original = original && this.editor('original', original);
    this.drift = 0;
    this.scroller.classList.toggle('split', original !== undefined);
    this.measure();
  }

  destroy(): void {
    this.observer.disconnect();
    this.original?.destroy();
    this.current.destroy();
    this.scroller.remove();
  }

  private editor(side: Side, { doc, extensions = [] }: EditorStateConfig): EditorView {
    const parent = element('div', `diff-side ${side}`);
    this.scroller.prepend(parent);
    const following = EditorView.updateListener.of((update) => {
      if (update.geometryChanged || update.viewportChanged) this.align();
    });
    return new EditorView({ parent, doc, extensions: [extensions, EditorView.lineWrapping, following] });
  }

  /** Says whether lines now wrap at another column. */
  private measure(): boolean {
    const { contentDOM, defaultCharacterWidth } = this.current;
    const columns = Math.max(10, Math.floor((contentDOM.clientWidth - LINE_PADDING) / defaultCharacterWidth));
    this.scroller.style.setProperty('--text-width', `${(columns + 0.5) * defaultCharacterWidth}px`);
    const hasChanged = columns !== this.columns;
    this.columns = columns;
    return hasChanged;
  }

  /** Heights off screen are estimates, which differ between the sides. Moving the original by the sum hides that. */
  private align(): void {
    const { original, current } = this;
    if (!original) return;
    const { hunks } = current.state.field(reviewField);
    let line = current.state.doc.lineAt(current.lineBlockAtHeight(this.scroller.scrollTop).from).number - 1;
    const hunk = stretchAt(hunks, 'current', line);
    if (hunk && line - hunk.current.from >= lengthOf(hunk.original)) line = hunk.current.to;
    const bottom = (view: EditorView, at: number): number => view.lineBlockAt(startOf(view.state.doc, at)).bottom;
    const drift = Math.round(bottom(current, line) - bottom(original, facingLine(hunks, 'current', line)));
    if (drift === this.drift) return;
    this.drift = drift;
    original.dom.style.top = `${drift}px`;
    original.requestMeasure();
  }
}
