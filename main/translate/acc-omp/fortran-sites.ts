import type { FortranFile } from '../loops/fortran-program';
import type { FortranScope } from '../loops/fortran-scope';
import { insideOf } from '../loops/expressions';
import { LIMITS } from '../loops/limits';
import { NOTHING } from '../loops/lists';
import type { Step } from '../loops/model';
import { type Style, styleIn } from '../openmp/layout';
import type { FortranStatement } from '../syntax/fortran-statements';
import type { FortranUnit } from '../syntax/fortran-units';
import { countBelow, firstAfter, splitAt, textOf } from '../syntax/spans';
import { Blocked } from './notes';
import { type AccDirective, clauseOf } from './parse';
import { directiveForCall } from './runtime-api';
import { type FilePort, govern, type Site, siteAt } from './site';
import { addTangleAhead, addTangles, tangleAfter } from './tangles';

const opensBlock = ({ compute, isLoop, name }: AccDirective): boolean =>
  compute ? !isLoop : name === 'data' || name === 'host_data';

/** The innermost list of statements that holds an offset. */
function blockAt(step: Step, offset: number): Step {
  const { children } = step;
  const before = firstAfter(children, offset);
  const child = before > 0 ? children[before - 1] : undefined;
  if (!child) return step;
  const isInside = child.start < offset && offset < child.end && !(child.inline && child.kind === 'plain');
  // A directive may stand after a block's last statement, or ahead of its first.
  return isInside || step.kind !== 'block' ? blockAt(child, offset) : step;
}

export function scopeAt(source: FortranFile, index: number): FortranScope | undefined {
  const { units } = source;
  let unit: FortranUnit | undefined = units[countBelow(units.length, (at) => units[at].from <= index) - 1];
  while (unit && (index >= unit.to || unit.kind === 'type')) unit = unit.parent;
  return unit && source.scope(unit);
}

export function styleOf({ start }: FortranStatement, { text }: FilePort): Style {
  const style = styleIn(text, start);
  style.upperCase ||= text.startsWith('CALL', start);
  return style;
}

/** A combined construct may govern an array assignment too. */
function mayFollowLoopDirective(step: Step, { compute }: AccDirective): boolean {
  if (step.kind === 'loop' || step.kind === 'repeat') return true;
  return !!compute && step.kind === 'plain' && step.accesses.at(-1)?.leaf?.shape === 'array';
}

/** Finds the OpenACC directives of one Fortran file, pairs them with their ends, and finds what they govern. */
export class FortranSites {
  /** The calls of runtime routines that have become directives. */
  readonly calls = new Set<FortranStatement>();
  /** Constructs that wait for their `end` directive. */
  private open: Site[] = [];

  constructor(
    private readonly source: FortranFile,
    private readonly file: FilePort,
  ) {}

  find(): void {
    const { file } = this;
    this.source.source.statements.forEach((statement, index) => {
      const { sentinel } = statement;
      const text = sentinel === 'acc' ? statement.text : sentinel ? undefined : this.callAsDirective(statement);
      if (text !== undefined) this.read(text, statement, index);
    });
    addTangles(file);
    const isUnclosed = (site: Site): boolean => !site.closer && opensBlock(site.directive);
    for (const site of file.sites.filter(isUnclosed)) {
      if (!file.isStopped(site.start))
        file.block(site, new Blocked(`No \`end ${site.directive.name}\` closes it.`, 'acc-malformed'));
    }
    file.sites = file.sites.filter((site) => !isUnclosed(site));
  }

  private read(text: string, statement: FortranStatement, index: number): void {
    this.file.attempt(statement, () => {
      if (statement.isStray)
        throw new Blocked('It stands between the continuation lines of a statement.', 'acc-malformed');
      const tangle = statement.interrupted && tangleAfter(statement.start, this.file);
      if (tangle) this.file.tangles.push(tangle);
      if (statement.interrupted) throw new Blocked('A preprocessor line stands between its continuation lines.');
      this.add(this.file.parse(text, statement), statement, index);
    });
  }

  private callAsDirective(statement: FortranStatement): string | undefined {
    if (
      (statement.word !== 'call' && statement.word !== 'if') ||
      statement.label ||
      !/call\s+acc_/i.test(statement.text)
    )
      return undefined;
    const { tokens } = statement;
    const at = tokens.at(0) === 'if' ? tokens.skip(1) : 0;
    const values = splitAt(',', tokens, tokens.inside(at + 2)).map(textOf);
    const text = tokens.at(at) === 'call' ? directiveForCall(tokens.at(at + 1), values) : undefined;
    if (text === undefined) return undefined;
    this.calls.add(statement);
    return at > 0 && text !== 'shutdown' ? `${text} if(${textOf(insideOf(tokens, 1))})` : text;
  }

  private add(acc: AccDirective, statement: FortranStatement, index: number): void {
    const { start, end, comments } = statement;
    const { statements } = this.source.source;
    const style = styleOf(statement, this.file);
    if (acc.name.startsWith('end')) return this.close(acc.name.slice('end '.length), { start, end, style }, index);
    // Directives ahead of a main program that has no header belong to it.
    const procedure =
      scopeAt(this.source, index) ??
      scopeAt(
        this.source,
        statements.findIndex((one, at) => at > index && !one.sentinel),
      );
    const site = siteAt({ start, end }, acc, style, procedure);
    site.comments = comments ?? NOTHING;
    if (acc.isLoop || acc.name === 'atomic') {
      const around = procedure ? blockAt(procedure.body, start).children : [];
      const next = firstAfter(around, start);
      const steps = around.slice(next, next + (clauseOf(acc, 'capture') ? 2 : 1));
      if (steps.length === 0 || (acc.isLoop && !mayFollowLoopDirective(steps[0], acc))) {
        if (steps.length > 0) addTangleAhead(start, steps[0].start, this.file);
        throw new Blocked(`No ${acc.isLoop ? '`do` loop' : 'statement'} follows it.`, 'acc-malformed');
      }
      govern(site, steps);
    }
    // A loop's `end` directive is optional, and can no longer come once other code has followed the loop.
    this.open = this.open.filter((one) => one.to > start || opensBlock(one.directive));
    if (this.open.length > LIMITS.directivesInProcedure) this.open.shift();
    if (opensBlock(acc) || site.steps.length > 0) this.open.push(site);
    this.file.sites.push(site);
  }

  private close(name: string, closer: NonNullable<Site['closer']>, index: number): void {
    const { conditionals } = this.file;
    const { statements } = this.source.source;
    let last = index - 1;
    while (last > 0 && statements[last].sentinel) last--;
    const scope = scopeAt(this.source, index);
    const isCandidate = (site: Site): boolean => {
      if (site.procedure !== scope || conditionals.exclusive(site.start, closer.start)) return false;
      // Some compilers take `end parallel` and `end parallel loop` for each other.
      if (opensBlock(site.directive)) return site.directive.name === name || `${site.directive.name} loop` === name;
      return (
        site.steps.at(-1)!.end === statements[last]?.end &&
        (site.directive.name === name || site.directive.name === `${name} loop`)
      );
    };
    const candidates = this.open.filter(isCandidate);
    const loose = candidates.at(-1);
    const found =
      loose?.directive.isLoop && loose.directive.compute
        ? loose
        : candidates.findLast(({ directive }) => directive.name === name || opensBlock(directive));
    if (!found) {
      // NVIDIA's compilers and Flang pass over an `end loop` wherever it stands.
      if (name === 'loop') return this.file.writer.replace(closer, [], closer.style, 'loop');
      if (this.file.hasStopped) return;
      throw new Blocked(`It closes no \`${name}\` construct.`, 'acc-malformed');
    }
    // Each `#if` branch may open the construct its own way, or close it.
    const closed = candidates.filter((site) => site === found || conditionals.exclusive(site.start, found.start));
    this.open = this.open.filter((site) => !closed.includes(site));
    closed.forEach((site) => {
      if (opensBlock(site.directive) && !this.enclose(site, closer.start)) return;
      site.closer = closer;
      site.to = closer.end;
    });
  }

  private enclose(site: Site, end: number): boolean {
    const block = site.procedure && blockAt(site.procedure.body, site.start);
    if (block && block === blockAt(site.procedure!.body, end)) {
      site.steps = block.children.filter(({ start }) => site.start < start && start < end);
      return true;
    }
    this.file.block(site, new Blocked('It starts and ends in different blocks of code, which OpenMP does not allow.'));
    return false;
  }
}
