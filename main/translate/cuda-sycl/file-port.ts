import type { Region, SourceFile } from '../cuda/source-file';
import { EditList } from '../edits';
import { NoteList } from '../notes';
import { lineEndOf, lineStart } from '../syntax/lines';
import type { FunctionOutline } from '../syntax/outline';
import type { Span } from '../syntax/tokens';
import type { PortContext } from './context';
import { type NoteCode, SYCL_NOTES } from './notes';
import type { RuleId } from './reasons';

/** A token that a rule may act on. */
export interface Site {
  port: FilePort;
  region: Region;
  at: number;
}

export type TokenRule = (site: Site) => void;

/** One file's translation in the making. */
export class FilePort {
  readonly edits = new EditList();
  readonly notes: NoteList<NoteCode>;
  /** The support headers that this file needs. */
  readonly topics = new Set<string>();
  /** Declarations that follow the support header, such as `using pw::min;`. */
  readonly usings = new Set<string>();
  /** The name under which each function holds its work-item, once it has been declared. */
  readonly itemNames = new Map<FunctionOutline, string>();
  /** Rules that move text, and so must wait until the names inside it are translated. */
  readonly afterNames: (() => void)[] = [];
  readonly lineEnd: string;
  /** New spellings of single tokens, by offset. */
  private readonly spellings = new Map<number, { end: number; text: string }>();
  private readonly seen = new Set<string>();

  constructor(
    readonly context: PortContext,
    readonly file: SourceFile,
  ) {
    this.notes = new NoteList(SYCL_NOTES, file.path, file.source.text);
    this.lineEnd = lineEndOf(file.source.text);
  }

  replace({ tokens }: Region, { from, to }: Span, text: string, rule: RuleId): void {
    const [start, end] = [tokens.start(from), tokens.end(to - 1)];
    this.edits.replace(start, end, text, rule);
    this.spellings.set(start, { end, text });
  }

  rename(region: Region, at: number, text: string, rule: RuleId): void {
    if (text !== region.tokens.at(at)) this.replace(region, { from: at, to: at + 1 }, text, rule);
  }

  /** Removes tokens and the spaces after them, or their whole line if nothing else is on it. */
  remove({ tokens, macro }: Region, { from, to }: Span, rule: RuleId): void {
    const { source } = tokens;
    let [start, end] = [tokens.start(from), tokens.end(to - 1)];
    while (source[end] === ' ' || source[end] === '\t') end++;
    this.spellings.set(start, { end, text: '' });
    if (!macro && source.startsWith(this.lineEnd, end) && source.slice(lineStart(source, start), start).trim() === '') {
      [start, end] = [lineStart(source, start), end + this.lineEnd.length];
    }
    this.edits.replace(start, end, '', rule);
  }

  insertBefore({ tokens }: Region, at: number, text: string, rule: RuleId): void {
    this.edits.insert(tokens.start(at), text, rule);
  }

  insertAfter({ tokens }: Region, at: number, text: string, rule: RuleId): void {
    this.edits.insert(tokens.end(at), text, rule);
  }

  /** A span on one line, with the names in it translated. `omit` leaves tokens out. */
  render({ tokens }: Region, { from, to }: Span, omit?: (at: number) => boolean): string {
    let text = '';
    let reached = 0;
    for (let at = from; at < to; at++) {
      if (tokens.start(at) < reached || omit?.(at)) continue;
      const spelling = this.spellings.get(tokens.start(at));
      if (text && !text.endsWith(' ') && tokens.start(at) > tokens.end(at - 1)) text += ' ';
      text += spelling?.text ?? tokens.at(at);
      reached = spelling?.end ?? 0;
    }
    return text.trim();
  }

  /** Code that is never compiled gets no note. */
  note(code: NoteCode, region: Region, at: number, subject?: string): void {
    if (!region.isDead(at)) this.notes.add(code, region.tokens.start(at), subject);
  }

  /** For causes that would otherwise fill the list, such as each call of one library. */
  noteOnce(code: NoteCode, offset: number, subject?: string): void {
    if (!this.file.isDead(offset) && !this.isRepeat(`${code} ${subject}`)) this.notes.add(code, offset, subject);
  }

  /** Whether this file has been asked about `key` before. */
  isRepeat(key: string): boolean {
    return this.seen.size === this.seen.add(key).size;
  }

  /** A blocker on code that might still compile, with a line that stops the build. */
  stopBuild(code: NoteCode, region: Region, at: number, subject?: string): void {
    if (region.isDead(at)) return;
    this.note(code, region, at, subject);
    const message = `${SYCL_NOTES[code].title} (${code})`;
    const { source } = region.tokens;
    if (region.macro) this.insertBefore(region, at, `_Pragma("GCC error \\"${message}\\"") `, 'sycl.stop');
    else
      this.edits.insertFirst(
        lineStart(source, region.tokens.start(at)),
        `#error "${message}"${this.lineEnd}`,
        'sycl.stop',
      );
  }
}
