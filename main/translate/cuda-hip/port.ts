import { ProjectIndex, Space } from '../cuda/project-index';
import type { Region, SourceFile } from '../cuda/source-file';
import { applyEdits, EditList } from '../edits';
import { NoteList } from '../notes';
import { indentAt, lineEndOf, lineStart } from '../syntax/lines';
import type { Span } from '../syntax/tokens';
import { WordTable } from '../syntax/word-table';
import type { Edit, Project } from '../types';
import { hipPasses } from './conditions';
import { HIP_NOTES, type HipNote } from './notes';
import type { HipRule } from './rules';

/** How much of CUDA a translation unit sees: nothing, its headers through a host compiler, or all through nvcc. */
export const Reach = { plain: 0, headers: 1, device: 2 } as const;

/** One port of a project to HIP. */
export class HipPort {
  readonly index: ProjectIndex;
  readonly files = new Map<SourceFile, FilePort>();
  private usedMacros?: Set<string>;
  private readonly mentioned: Map<string, boolean>;

  constructor(readonly project: Project) {
    this.mentioned = project.mentions ?? new Map();
    this.index = new ProjectIndex(project, hipPasses);
    for (const file of this.index.files) this.files.set(file, new FilePort(this, file));
  }

  /** Whether anything but its own definition names a macro. */
  isUsed(macro: string): boolean {
    if (!this.usedMacros) {
      const regions = this.index.files.flatMap((file) => file.regions);
      const names = regions.flatMap((one) => (one.macro ? [[one.macro.name, one.macro.name] as const] : []));
      const table = new WordTable(this.index.vocabulary, names);
      const used = (this.usedMacros = new Set());
      for (const region of regions)
        table.visit(region.tokens, region, (_, name) => name !== region.macro?.name && used.add(name));
    }
    return this.usedMacros.has(macro);
  }

  /** Whether any source file's text matches. The pattern may have no flags. */
  mentions(pattern: RegExp): boolean {
    if (!this.mentioned.has(pattern.source)) {
      const found = this.index.files.some(({ source }) => pattern.test(source.text));
      this.mentioned.set(pattern.source, found);
    }
    return this.mentioned.get(pattern.source)!;
  }
}

/** The edits and notes of one file, and what it asks of the units that it is part of. */
export class FilePort {
  readonly edits = new EditList();
  readonly notes: NoteList<HipNote>;
  /** Headers, and other lines, for the top of each unit that has at least the given `Reach`. */
  readonly needs = new Map<string, number>();
  /** Headers that the file includes in place of CUDA's, with the end of the line that does. */
  readonly provides = new Map<string, number>();
  /** Rules that move text, and so must wait until the names inside it are translated. */
  readonly afterNames: (() => void)[] = [];
  /** CUDA's names that the file may have declared as local variables so far. */
  readonly possibleLocals = new Set<string>();
  readonly isCuda: boolean;
  testsCompiler = false;
  /** Goes ahead of any other insertion at its place. */
  opening?: Edit;
  private nameEdits?: Edit[];
  private readonly said = new Set<string>();

  constructor(
    readonly port: HipPort,
    readonly file: SourceFile,
  ) {
    this.notes = new NoteList(HIP_NOTES, file.path, file.source.text);
    this.isCuda = port.index.cudaFiles.has(file);
  }

  need(header: string, reach: number = Reach.device): void {
    this.needs.set(header, Math.min(reach, this.needs.get(header) ?? reach));
  }

  /** A range of the text with its names translated, for the rules in `afterNames`. */
  ported(start: number, end: number): string {
    this.nameEdits ??= this.edits.finish();
    const inside = this.nameEdits.filter((edit) => edit.start >= start && edit.end <= end);
    return applyEdits(this.file.source.text.slice(0, end), inside).slice(start);
  }

  finish(): Edit[] {
    const { opening } = this;
    const edits = this.edits.finish();
    if (opening) edits.splice(edits.findLastIndex(({ start }) => start < opening.start) + 1, 0, opening);
    return edits;
  }

  /** A note at an offset in code that is compiled. With `once`, only the file's first of that key is kept. */
  note(code: HipNote, offset: number, subject?: string, once?: string): void {
    if (this.file.isDead(offset) || (once && this.said.has(once))) return;
    if (once) this.said.add(once);
    this.notes.add(code, offset, subject);
  }
}

/** A name in a region, as a rule meets it. */
export class Site {
  readonly word: string;

  constructor(
    readonly out: FilePort,
    readonly region: Region,
    readonly at: number,
  ) {
    this.word = region.tokens.at(at);
  }

  get index(): ProjectIndex {
    return this.out.port.index;
  }

  /** The word so many tokens on, or back. */
  next(distance = 1): string {
    return this.region.tokens.at(this.at + distance);
  }

  moved(at: number): Site {
    return new Site(this.out, this.region, at);
  }

  /** Whether this is inside a function that runs only on the device. */
  get isOnDevice(): boolean {
    const owner = this.region.functionAt(this.at);
    const space = owner ? this.index.spaceOf(this.region, owner) : 0;
    return space !== 0 && !(space & Space.host);
  }

  rename(text: string, rule: HipRule = 'hip-name'): void {
    this.replace({ from: this.at, to: this.at + 1 }, text, rule);
  }

  replace({ from, to }: Span, text: string, rule: HipRule): void {
    const { tokens } = this.region;
    this.out.edits.replace(tokens.start(from), tokens.end(to - 1), text, rule);
  }

  /** Removes tokens with the spaces that follow them. */
  remove({ from, to }: Span, rule: HipRule): void {
    const { tokens } = this.region;
    let end = tokens.end(to - 1);
    while (tokens.source[end] === ' ') end++;
    this.out.edits.replace(tokens.start(from), end, '', rule);
  }

  wrap({ from, to }: Span, before: string, after: string, rule: HipRule): void {
    const { tokens } = this.region;
    if (before) this.out.edits.insert(tokens.start(from), before, rule);
    if (after) this.out.edits.insert(tokens.end(to - 1), after, rule);
  }

  /** A macro that nothing mentions is never compiled, and gets no notes. */
  private get isCompiled(): boolean {
    return !this.region.isDead(this.at) && (!this.region.macro || this.out.port.isUsed(this.region.macro.name));
  }

  note(code: HipNote, subject?: string, once?: string): void {
    if (this.isCompiled) this.out.note(code, this.region.tokens.start(this.at), subject, once);
  }

  /** A blocker for code that would still compile, with a line above it that stops the build. */
  stop(code: HipNote, subject: string): void {
    const before = this.out.notes.notes.length;
    this.note(code, subject);
    if (this.out.notes.notes.length === before) return;
    const { tokens, file, macro } = this.region;
    const { source } = tokens;
    let first = this.at;
    while (first > 0 && tokens.start(first - 1) >= lineStart(source, tokens.start(this.at))) first--;
    const start = macro ? file.source.directives.find((one) => one.tokens === tokens)!.start : tokens.start(first);
    const line = `#error "Portwright ${code}: ${subject.replaceAll('`', '')}"${lineEndOf(source)}`;
    const opensLine = lineStart(source, start) + indentAt(source, start).length === start;
    this.out.edits.insert(
      opensLine ? lineStart(source, start) : start,
      opensLine ? line : lineEndOf(source) + line,
      'hip-stop',
    );
  }
}

export type NameRule = (site: Site) => void;

/** Patterns of words, each with its rule. The first that matches decides. */
export type WordRules = readonly (readonly [RegExp, NameRule])[];

/** Matches any one of some words. */
export const oneOf = (words: Iterable<string>): RegExp => new RegExp(`^(?:${[...words].join('|')})$`);
