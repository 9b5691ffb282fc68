import { wholeOf } from '../loops/expressions';
import { LIMITS } from '../loops/limits';
import { flatMapped, groupBy, joined, NOTHING } from '../loops/lists';
import type { Procedure, Step } from '../loops/model';
import { NoteList } from '../notes';
import { type Clause, clause, type Line } from '../openmp/directive';
import { type Form, plainStyle, restyled, type Style } from '../openmp/layout';
import { type Place, Writer } from '../openmp/writer';
import type { Conditionals, PreprocessorLine } from '../syntax/conditionals';
import { lexC } from '../syntax/c-lexer';
import { lexFortran } from '../syntax/fortran-lexer';
import { indentAt } from '../syntax/lines';
import type { ProjectFacts } from './facts';
import { portedCondition } from './guards';
import type { Item } from './items';
import { Blocked, type NoteCode, OPENACC_NOTES } from './notes';
import { type AccDirective, clauseOf, itemsOf } from './parse';
import { ApiRewriter } from './runtime-api';
import type { RuleName } from './rules';
import type { Tangle } from './tangles';

/** An OpenACC directive in its place. */
export interface Site extends Place {
  directive: AccDirective;
  style: Style;
  procedure: Procedure | undefined;
  /** The statements that it governs; none for a stand-alone directive. */
  steps: readonly Step[];
  /** Where the construct ends, with any `end` directive. */
  to: number;
  /** Its Fortran `end` directive. */
  closer: (Place & { style: Style }) | undefined;
  /** The comments between its continuation lines. */
  comments: readonly string[];
  parent: Site | undefined;
  children: Site[];
  /** The items of each clause, once they are read. */
  items: (readonly Item[] | undefined)[];
  /** Where a line that stops the build goes, if not right above it. */
  stopAt?: number;
  /** For a macro call: whether the macro's own translation already says this. */
  isSaidByMacro: ((lines: readonly Line[]) => boolean) | undefined;
}

export type StopPlace = Pick<Site, 'start' | 'stopAt'>;

export function siteAt(
  place: Place & StopPlace,
  directive: AccDirective,
  style: Style,
  procedure: Procedure | undefined,
): Site {
  return {
    start: place.start,
    end: place.end,
    directive,
    style,
    procedure,
    steps: NOTHING,
    to: place.end,
    closer: undefined,
    comments: NOTHING,
    parent: undefined,
    children: [],
    items: [],
    stopAt: place.stopAt,
    isSaidByMacro: undefined,
  };
}

export function govern(site: Site, steps: readonly Step[]): void {
  site.steps = steps;
  site.to = steps[steps.length - 1].end;
}

export function ifClause({ directive: acc }: Site): Clause | undefined {
  const condition = clauseOf(acc, 'if');
  return condition && clause('if', condition.items);
}

/** A statement that runs only if the directive's `if` clause holds. */
export function conditional(site: Site, statement: string): string {
  const [condition] = itemsOf(site.directive, 'if');
  return condition ? `if (${condition}) ${statement}` : statement;
}

/** How a file names one whose path is given from the port's root. */
export function pathFrom(file: string, path: string): string {
  return '../'.repeat(file.split('/').length - 1) + path;
}

/** A file's text, as either language's reader gives it. */
export interface SourceText {
  path: string;
  text: string;
  form: Form;
  preprocessor: readonly PreprocessorLine[];
  conditionals: Conditionals;
}

/** One file while it is ported. */
export class FilePort {
  readonly path: string;
  readonly text: string;
  readonly preprocessor: readonly PreprocessorLine[];
  readonly writer: Writer<RuleName>;
  readonly notes: NoteList<NoteCode>;
  readonly conditionals: Conditionals;
  readonly isFortran: boolean;
  sites: Site[] = [];
  /** The runtime routines that new lines call, each with the offset of the call. */
  readonly routines: { name: string; offset: number }[] = [];
  /** The `#if` groups that make this port of the file unsound. */
  readonly tangles: Tangle[] = [];
  /** The jumps ahead of which lines have been put. */
  readonly jumpsWithLines = new Set<Step>();
  /** The support file that the ported text includes, by its path in the port. */
  support: string | undefined = undefined;
  /** The `declare` directives, once the sites are nested. */
  declares: readonly Site[] = NOTHING;
  private byProcedure: Map<Procedure | undefined, Site[]> | undefined = undefined;
  private routineSites: readonly Site[] | undefined = undefined;
  private readonly stopped = new Set<number>();

  constructor(
    { path, text, form, preprocessor, conditionals }: SourceText,
    readonly facts: ProjectFacts,
    /** Whether a `declare` keeps a copy of a static variable on the device. */
    readonly isDeclared: (name: string, procedure: Procedure | undefined) => boolean,
  ) {
    this.path = path;
    this.text = text;
    this.preprocessor = preprocessor;
    this.writer = new Writer(text, form);
    this.notes = new NoteList(OPENACC_NOTES, path, text);
    this.conditionals = conditionals;
    this.isFortran = form !== 'c';
  }

  /** A name as the language compares it. */
  fold(name: string): string {
    return this.isFortran ? name.toLowerCase() : name;
  }

  /** Reads a directive, with the runtime routines in its expressions ported. */
  parse(text: string, place: Place): AccDirective {
    const directive = this.facts.directive(text);
    if (!/acc_/i.test(text)) return directive;
    const rewriter = new ApiRewriter(this.isFortran, (_, blocked) => this.block(place, blocked));
    const clauses = directive.clauses.map((clause) => {
      const isTypeValue = clause.name === 'device_type' && clause.items[0]?.startsWith('(');
      if (!isTypeValue && !/^(?:if|device_num|default_async)$/.test(clause.name)) return clause;
      const ported = rewriter.text(wholeOf(this.isFortran ? lexFortran(clause.items[0]) : lexC(clause.items[0]).code));
      this.addRoutines(ported, place.start);
      return { ...clause, items: [ported] };
    });
    return { ...directive, clauses };
  }

  /** Notes the OpenMP and support routines and constants that ported text names. */
  addRoutines(text: string, offset: number): void {
    text.match(/\b(?:pw|omp)_\w+/g)?.forEach((name) => this.routines.push({ name, offset }));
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
  attempt(place: StopPlace, translate: () => void): boolean {
    try {
      translate();
      return true;
    } catch (error) {
      if (!(error instanceof Blocked)) throw error;
      this.block(place, error);
      return false;
    }
  }

  block({ start, stopAt = start }: StopPlace, { code, message }: Blocked): void {
    this.notes.add(code, start, message);
    if (this.stopped.has(stopAt)) return;
    this.stopped.add(stopAt);
    const line = this.isFortran
      ? 'Portwright stop: port the OpenACC below, then delete this line'
      : '#error "Portwright: port the OpenACC below, then delete this line"';
    this.writer.before(stopAt, [line], plainStyle(), 'stop');
  }

  /** Puts lines in the directive's place, and `closing` where the construct ends. */
  rewrite(site: Site, lines: readonly Line[], rule: RuleName, closing?: readonly Line[]): void {
    if (!site.isSaidByMacro?.(lines)) this.writer.replace(site, joined<Line>(site.comments, lines), site.style, rule);
    if (closing) this.close(site, closing, rule);
  }

  close(site: Site, lines: readonly Line[], rule: RuleName): void {
    if (site.closer) this.writer.replace(site.closer, lines, site.closer.style, rule);
    else if (lines.length > 0) this.writer.after(site.to, lines, this.styleAt(site, site.to, site.start), rule);
  }

  /** The `#if` lines that put what `site` needs at another place under the same conditions as it. */
  guardsAt({ start, style }: Site, offset: number): Style['guards'] {
    const { conditionals } = this;
    if (conditionals.innermost(offset) === conditionals.innermost(start)) return style.guards;
    const here = conditionals.around(offset);
    const missing = conditionals.around(start).filter((branch, depth) => branch !== here[depth]);
    const guards = missing.map(({ lines }) =>
      lines.map((line) => portedCondition(this.text.slice(line.start, line.end))),
    );
    return joined(style.guards, guards);
  }

  /** The style of lines that `site` needs at another place. */
  styleAt(site: Site, offset: number, indentLike = offset): Style {
    const hugsMargin = site.style.indent === '' && indentAt(this.text, site.steps[0]?.start ?? site.start) !== '';
    return restyled(site.style, hugsMargin ? '' : indentAt(this.text, indentLike), this.guardsAt(site, offset));
  }

  /** The sites of one procedure, in order, once they are nested. */
  sitesIn(procedure: Procedure | undefined): readonly Site[] {
    return this.byProcedure?.get(procedure) ?? NOTHING;
  }

  get routineDirectives(): readonly Site[] {
    return (this.routineSites ??= this.sites.filter(({ directive }) => directive.name === 'routine'));
  }

  /** Sorts the sites and links each to the innermost construct round it. Returns the outermost. */
  nest(): Site[] {
    const { sites } = this;
    if (sites.some((site, at) => at > 0 && site.start < sites[at - 1].start))
      sites.sort((one, other) => one.start - other.start);
    this.byProcedure = groupBy(sites, ({ procedure }) => procedure);
    this.declares = sites.filter(({ directive }) => directive.name === 'declare');
    let open: Site[] = [];
    return sites.filter((site) => {
      open = open.filter(({ to }) => site.start < to);
      site.parent = open.findLast(({ start }) => !this.conditionals.exclusive(start, site.start));
      site.parent?.children.push(site);
      if (site.to > site.end && open.length < LIMITS.nesting) open.push(site);
      return !site.parent;
    });
  }
}

export function sitesBelow({ children }: Site): readonly Site[] {
  return flatMapped(children, (child) => joined([child], sitesBelow(child)));
}

/** A site, then the constructs round it from the innermost on. */
export function outwardFrom(site: Site | undefined): Site[] {
  const sites: Site[] = [];
  for (let one = site; one; one = one.parent) sites.push(one);
  return sites;
}

/** The statements that hold a site, from its procedure's body inwards. */
export function stepsRound({ procedure, start }: Site): Step[] {
  const steps: Step[] = [];
  for (let step = procedure?.body; step; step = step.childAt(start)) steps.push(step);
  return steps;
}
