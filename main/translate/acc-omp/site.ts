import { groupBy, type Procedure, type Step } from '../loops/model';
import { LIMITS } from '../loops/limits';
import { NoteList } from '../notes';
import type { Line } from '../openmp/directive';
import type { Form, Style } from '../openmp/layout';
import { type Place, Writer } from '../openmp/writer';
import { Conditionals, type PreprocessorLine } from '../syntax/conditionals';
import { lexC } from '../syntax/c-lexer';
import { lexFortran } from '../syntax/fortran-lexer';
import { indentAt } from '../syntax/lines';
import type { ProjectFacts } from './facts';
import { portedCondition } from './guards';
import { Blocked, type NoteCode, OPENACC_NOTES } from './notes';
import { type AccDirective, parseDirective } from './parse';
import { ApiRewriter, routinesIn } from './runtime-api';
import type { RuleName } from './rules';

/** An OpenACC directive in its place. */
export interface Site extends Place {
  directive: AccDirective;
  style: Style;
  procedure: Procedure | undefined;
  /** The statements that it governs; none for a stand-alone directive. */
  steps: Step[];
  /** Where the construct ends, with any `end` directive. */
  to: number;
  /** Its Fortran `end` directive. */
  closer?: Place & { style: Style };
  /** The comments between its continuation lines. */
  comments?: string[];
  parent?: Site;
  children: Site[];
  /** Where a line that stops the build goes, if not right above it. */
  stopAt?: number;
  /** For a macro call: whether the macro's own translation already says this. */
  isSaidByMacro?: (lines: readonly Line[]) => boolean;
}

/** One file while it is ported. */
export class FilePort {
  readonly writer: Writer<RuleName>;
  readonly notes: NoteList<NoteCode>;
  readonly conditionals: Conditionals;
  readonly isFortran: boolean;
  sites: Site[] = [];
  /** The runtime routines that new lines call, each with the offset of the call. */
  readonly routines: { name: string; offset: number }[] = [];
  /** The support file that the ported text includes, by its path in the port. */
  support: string | undefined;
  private byProcedure = new Map<Procedure | undefined, Site[]>();
  private byName = new Map<string, Site[]>();
  private readonly stopped = new Set<number>();

  constructor(
    readonly path: string,
    readonly text: string,
    form: Form,
    private readonly preprocessor: readonly PreprocessorLine[],
    readonly facts: ProjectFacts,
    /** Whether a `declare` keeps a copy of a static variable on the device. */
    readonly isDeclared: (name: string, procedure: Procedure | undefined) => boolean,
  ) {
    this.writer = new Writer(text, form);
    this.notes = new NoteList(OPENACC_NOTES, path, text);
    this.conditionals = new Conditionals(preprocessor);
    this.isFortran = form !== 'c';
  }

  /** A name as the language compares it. */
  fold(name: string): string {
    return this.isFortran ? name.toLowerCase() : name;
  }

  /** How this file names one at the port's root. */
  pathTo(path: string): string {
    return '../'.repeat(this.path.split('/').length - 1) + path;
  }

  /** Reads a directive, with the runtime routines in its expressions ported. */
  parse(text: string, place: Place): AccDirective {
    const directive = parseDirective(text);
    if (!/acc_/i.test(text)) return directive;
    const rewriter = new ApiRewriter(this.isFortran, (_, blocked) => this.block(place, blocked));
    for (const clause of directive.clauses) {
      if (!/^(?:if|device_num|default_async)$/.test(clause.name)) continue;
      const tokens = this.isFortran ? lexFortran(clause.items[0]) : lexC(clause.items[0]).code;
      clause.items = [rewriter.text({ tokens, from: 0, to: tokens.length })];
      this.routines.push(...routinesIn(clause.items[0], place));
    }
    return directive;
  }

  get hasStopped(): boolean {
    return this.stopped.size > 0;
  }

  isStopped(offset: number): boolean {
    return this.stopped.has(offset);
  }

  /** The offset itself, or the end of the `#if` that holds it and not the site. */
  outsideBranches(offset: number, { start }: Site): number {
    const isShared = (at: number): boolean =>
      this.conditionals.around(at).every((branch) => this.conditionals.around(start).includes(branch));
    return isShared(offset)
      ? offset
      : (this.preprocessor.find(({ end }) => end > offset && isShared(end))?.end ?? offset);
  }

  /** Runs one construct's translation. If it is blocked, the construct stays and the build stops. */
  attempt(place: Pick<Site, 'start' | 'stopAt'>, translate: () => void): boolean {
    try {
      translate();
      return true;
    } catch (error) {
      if (!(error instanceof Blocked)) throw error;
      this.block(place, error);
      return false;
    }
  }

  block({ start, stopAt = start }: Pick<Site, 'start' | 'stopAt'>, { code, message }: Blocked): void {
    this.notes.add(code, start, message);
    if (this.stopped.has(stopAt)) return;
    this.stopped.add(stopAt);
    const line = this.isFortran
      ? 'Portwright stop: port the OpenACC below, then delete this line'
      : '#error "Portwright: port the OpenACC below, then delete this line"';
    this.writer.before(stopAt, [line], { indent: '', upperCase: false }, 'stop');
  }

  /** Puts lines in the directive's place, and `closing` where the construct ends. */
  rewrite(site: Site, lines: readonly Line[], rule: RuleName, closing?: readonly Line[]): void {
    if (!site.isSaidByMacro?.(lines)) this.writer.replace(site, [...(site.comments ?? []), ...lines], site.style, rule);
    if (closing) this.close(site, closing, rule);
  }

  close(site: Site, lines: readonly Line[], rule: RuleName): void {
    if (site.closer) this.writer.replace(site.closer, lines, site.closer.style, rule);
    else this.writer.after(site.to, lines, this.styleAt(site, site.to, site.start), rule);
  }

  /** The style of lines that `site` needs at another place. They stand under the same `#if` as it does. */
  styleAt(site: Site, offset: number, indentLike = offset): Style {
    const here = this.conditionals.around(offset);
    const missing = this.conditionals.around(site.start).filter((branch, depth) => branch !== here[depth]);
    const guards = missing.map(({ lines }) =>
      lines.map(({ start, end }) => portedCondition(this.text.slice(start, end))),
    );
    const hugsMargin = site.style.indent === '' && indentAt(this.text, site.steps[0]?.start ?? site.start) !== '';
    return {
      ...site.style,
      indent: hugsMargin ? '' : indentAt(this.text, indentLike),
      guards: [...(site.style.guards ?? []), ...guards],
    };
  }

  /** The sites of one procedure, in order, once they are nested. */
  sitesIn(procedure: Procedure | undefined): Site[] {
    return this.byProcedure.get(procedure) ?? [];
  }

  sitesNamed(name: string): Site[] {
    return this.byName.get(name) ?? [];
  }

  /** Sorts the sites and links each to the innermost construct round it. Returns the outermost. */
  nest(): Site[] {
    this.sites.sort((one, other) => one.start - other.start);
    this.byProcedure = groupBy(this.sites, ({ procedure }) => procedure);
    this.byName = groupBy(this.sites, ({ directive }) => directive.name);
    let open: Site[] = [];
    return this.sites.filter((site) => {
      open = open.filter(({ to }) => site.start < to);
      site.parent = open.findLast(({ start }) => !this.conditionals.exclusive(start, site.start));
      site.parent?.children.push(site);
      if (site.to > site.end && open.length < LIMITS.nesting) open.push(site);
      return !site.parent;
    });
  }
}

export function sitesBelow({ children }: Site): Site[] {
  return children.flatMap((child) => [child, ...sitesBelow(child)]);
}

export function sitesAbove({ parent }: Site): Site[] {
  return parent ? [parent, ...sitesAbove(parent)] : [];
}
