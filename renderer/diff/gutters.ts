// Line numbers, which set breakpoints, and a tick for each hunk that marks it reviewed.
import type { Extension } from '@codemirror/state';
import { type BlockInfo, type EditorView, gutter, GutterMarker, type WidgetType } from '@codemirror/view';
import type { Hunk } from '../../main/port/types';
import { firstAfter, lengthOf, stretchAt } from './layout';
import { classesOf, reviewChanged } from './marks';
import { reviewField } from './review-field';
import { element, Filler, FoldBar, RemovedLines } from './widgets';

class Cell extends GutterMarker {
  constructor(
    override readonly elementClass: string,
    private readonly content: number | Hunk | undefined,
  ) {
    super();
  }
  override eq(other: Cell): boolean {
    return other.elementClass === this.elementClass && other.content === this.content;
  }
  override toDOM(): Node {
    if (typeof this.content !== 'object') return document.createTextNode(String(this.content ?? ''));
    const { id, reviewed } = this.content;
    const tick = element('span', reviewed ? 'tick on' : 'tick');
    tick.title = reviewed ? 'Reviewed. Click to undo.' : 'Mark this hunk reviewed';
    tick.dataset.hunk = id;
    return tick;
  }
}

interface Beside {
  classes: string;
  number?: number;
  /** The hunk whose tick goes here. */
  hunk?: Hunk;
}

function besideLine({ state }: EditorView, block: BlockInfo): Beside {
  const review = state.field(reviewField);
  const { number } = state.doc.lineAt(block.from);
  const hunk = review.side === 'current' ? stretchAt(review.hunks, 'current', number - 1) : undefined;
  const classes = classesOf(review, state.doc, number - 1);
  return { classes, number, hunk: hunk?.current.from === number - 1 ? hunk : undefined };
}

/** A hunk that only removes lines has no line of its own, so its tick stands beside the gap. */
function besideWidget({ state }: EditorView, block: BlockInfo, widget: WidgetType): Beside {
  if (widget instanceof FoldBar) return { classes: 'diff-fold-gutter' };
  if (!(widget instanceof Filler || widget instanceof RemovedLines)) return { classes: 'diff-marker' };
  const { hunks, side, selected } = state.field(reviewField);
  const line = state.doc.lineAt(block.from).number - 1;
  const above = side === 'current' ? hunks[firstAfter(hunks, side, line) - 1] : undefined;
  const hunk = above?.current.from === line && lengthOf(above.current) === 0 ? above : undefined;
  const look = widget instanceof Filler ? 'diff-filler' : 'diff-original';
  return { classes: hunk && hunk.id === selected ? `${look} diff-selected` : look, hunk };
}

export function gutters(toggleReviewed?: (hunk: Hunk) => void, toggleBreakpoint?: (line: number) => void): Extension {
  const column = (name: string, content: 'number' | 'hunk'): Extension => {
    const cell = (beside: Beside): Cell => new Cell(beside.classes, beside[content]);
    return gutter({
      class: name,
      lineMarker: (view, block) => cell(besideLine(view, block)),
      widgetMarker: (view, widget, block) => cell(besideWidget(view, block, widget)),
      lineMarkerChange: reviewChanged,
      domEventHandlers: {
        click(view, block, { target }) {
          if (content === 'number' && Number((target as HTMLElement).textContent)) {
            toggleBreakpoint?.(view.state.doc.lineAt(block.from).number - 1);
          }
          const id = (target as HTMLElement).dataset.hunk;
          const hunk = view.state.field(reviewField).hunks.find((one) => one.id === id);
          if (hunk) toggleReviewed?.(hunk);
          return hunk !== undefined;
        },
      },
    });
  };
  return [column('diff-numbers', 'number'), toggleReviewed ? column('diff-ticks', 'hunk') : []];
}
