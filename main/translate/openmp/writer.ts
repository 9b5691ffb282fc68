import { EditList } from '../edits';
import { flatMapped } from '../loops/lists';
import { indentAt, lineEndOf, lineStart, textStart } from '../syntax/lines';
import type { Edit } from '../types';
import type { Line } from './directive';
import { COLUMN_LIMITS, type Form, layOut, plainStyle, type Style } from './layout';

export interface Place {
  start: number;
  end: number;
}

/** Whether an offset lies inside the construct that starts at a directive and runs on `to` another offset. */
export function encloses({ start, to }: { start: number; to: number }, offset: number): boolean {
  return start < offset && offset < to;
}

const C_LINE_REST = /[ \t]*(?:\/\/.*|\/\*(?:(?!\*\/).)*\*\/[ \t]*)?(?:\r?\n|$)/y;
const FORTRAN_LINE_REST = /[ \t;]*(?:!.*|\w*\d)?(?:\r?\n|$)/y;
const BLANK_LINE_REST = /[ \t]*(?:\r?\n|$)/y;
const SENTINEL_AHEAD = /[ \t]*!\$/y;
const OPENS_REGION = new Set(['target', 'target data', 'teams']);
/** Comments and preprocessor lines, then a `block` statement. */
const STARTS_BLOCK =
  /^(?:(?:[ \t]*(?:[!#](?!\$omp).*)?|[c*][ \t].*)\r?\n)*[ \t]*(?:\w+[ \t]*:[ \t]*)?block[ \t]*[!;\r\n]/i;
const EDITS_LOOKED_AHEAD = 4;

function matchEnd(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** Puts OpenMP directives, and the few statements that go with them, into one file. */
export class Writer<Rule extends string> {
  readonly edits = new EditList();
  readonly lineEnd: string;
  /** How much longer edits have made each line, by its start. */
  private readonly growth = new Map<number, number>();
  /** The last text lines of the Fortran directives that open a region. */
  private readonly openers = new Set<string>();

  constructor(
    readonly text: string,
    readonly form: Form,
  ) {
    this.lineEnd = lineEndOf(text);
  }

  /** Replaces a directive or a statement. With no lines, its own line goes too, unless a comment is on it. */
  replace({ start, end }: Place, lines: readonly Line[], style: Style, rule: Rule): void {
    const { text, lineEnd } = this;
    const line = this.lineOpenedAt(start);
    const isFirst = line !== undefined;
    const ownsLine = isFirst && !style.inMacro;
    const hasGuards = style.guards.length > 0;
    if (lines.length === 0) {
      const next = ownsLine ? matchEnd(BLANK_LINE_REST, text, end) : undefined;
      // A comment that came to open its line could pass for a directive.
      const mark = next === undefined && matchEnd(SENTINEL_AHEAD, text, end) !== undefined ? '!' : '';
      return this.edits.replace(next === undefined ? start : line!, next ?? end, this.form === 'c' ? '' : mark, rule);
    }
    const rendered = this.render(lines, style);
    if (style.inMacro || (style.operator && lines.length === 1 && !hasGuards))
      return this.edits.replace(start, end, rendered.map((one) => one.trim()).join(' '), rule);
    const isLast = (hasGuards ? matchEnd(BLANK_LINE_REST, text, end) : this.afterLine(end)) !== undefined;
    const written = rendered.length === 1 ? rendered[0] : rendered.join(lineEnd);
    this.edits.replace(
      line ?? start,
      end,
      (isFirst ? '' : lineEnd) + written + (isLast ? '' : lineEnd + this.margin(start)),
      rule,
    );
  }

  /** Inserts lines ahead of the statement that starts at `offset`. */
  before(offset: number, lines: readonly Line[], style: Style, rule: Rule): void {
    if (lines.length === 0) return;
    const block = this.block(lines, style);
    const line = style.inMacro ? offset : this.lineOpenedAt(offset);
    if (line !== undefined) this.edits.insert(line, block, rule);
    else this.edits.insert(offset, this.lineEnd + block + this.margin(offset), rule);
  }

  /** Inserts lines behind the statement that ends at `offset`. */
  after(offset: number, lines: readonly Line[], style: Style, rule: Rule): void {
    if (lines.length === 0) return;
    const block = this.block(lines, style);
    const next = this.afterLine(offset);
    if (style.inMacro) this.edits.insert(offset, ` ${block.trimEnd()}`, rule);
    else if (next !== undefined)
      this.edits.insert(next, (this.text[next - 1] === '\n' ? '' : this.lineEnd) + block, rule);
    else
      this.edits.replace(
        offset,
        offset + Number(this.form !== 'c' && this.text[offset] === ';'),
        this.lineEnd + block + this.margin(offset),
        rule,
      );
  }

  /** Replaces part of a statement, and continues the line if it would pass the form's limit. */
  replaceWords({ start, end }: Place, words: string, rule: Rule): void {
    const { text, form, lineEnd } = this;
    const line = form === 'c' ? 0 : lineStart(text, start);
    const growth = (this.growth.get(line) ?? 0) + words.length - (end - start);
    const length =
      form === 'c' ? 0 : /^[^\r\n]*/.exec(text.slice(line, line + 2 * COLUMN_LIMITS[form]))![0].trimEnd().length;
    const fits = growth <= 0 || length + growth <= COLUMN_LIMITS[form];
    const split = form === 'fixed' ? `${lineEnd}     &` : `&${lineEnd}&`;
    if (fits) this.growth.set(line, growth);
    this.edits.replace(start, end, fits ? words : split + words + split, rule);
  }

  /** A Fortran region that starts with a `block` construct ends with it, so a `continue` goes between the two. */
  finish(): Edit[] {
    const { text, lineEnd } = this;
    const edits = this.edits.finish();
    if (this.openers.size === 0 || !(/block/i.test(text) || edits.some((edit) => edit.text.includes('block'))))
      return edits;
    const following = (at: number): string =>
      edits
        .slice(at, at + EDITS_LOOKED_AHEAD)
        .map(({ end }, count) => text.slice(end, edits[at + count + 1]?.start) + (edits[at + count + 1]?.text ?? ''))
        .join('');
    return edits.map((edit, at) => {
      const code = edit.text.trimEnd();
      const last = code.slice(code.lastIndexOf('\n') + 1);
      if (!this.openers.has(last) || !STARTS_BLOCK.test(following(at))) return edit;
      const [filler] = layOut('continue', this.form, plainStyle(indentAt(last, 0)));
      return { ...edit, text: code + lineEnd + filler + edit.text.slice(code.length) };
    });
  }

  /** The start of an offset's line, if only blanks lie between the two. */
  private lineOpenedAt(offset: number): number | undefined {
    const { text } = this;
    let start = offset;
    while (start > 0 && (text[start - 1] === ' ' || text[start - 1] === '\t')) start--;
    return start === 0 || text[start - 1] === '\n' || start === textStart(text) ? start : undefined;
  }

  /** Where the next line starts, if no more code follows on this one. */
  private afterLine(offset: number): number | undefined {
    return matchEnd(this.form === 'c' ? C_LINE_REST : FORTRAN_LINE_REST, this.text, offset);
  }

  private margin(offset: number): string {
    return this.form === 'fixed' ? '      ' : indentAt(this.text, offset);
  }

  private render(lines: readonly Line[], style: Style): readonly string[] {
    const { guards } = style;
    const own = flatMapped(lines, (line) => layOut(line, this.form, style));
    const rendered = guards.length > 0 ? [...guards.flat(), ...own, ...guards.map(() => '#endif')] : own;
    const last = lines[lines.length - 1];
    if (this.form !== 'c' && typeof last === 'object' && OPENS_REGION.has(last.name))
      this.openers.add(rendered[rendered.length - 1]);
    return rendered;
  }

  private block(lines: readonly Line[], style: Style): string {
    return this.render(lines, style)
      .map((one) => (style.inMacro ? `${one.trim()} ` : one + this.lineEnd))
      .join('');
  }
}
