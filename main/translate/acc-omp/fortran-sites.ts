import type { FortranFile, FortranScope } from '../loops/fortran-program';
import { LIMITS } from '../loops/limits';
import type { Step } from '../loops/model';
import type { Style } from '../openmp/layout';
import type { FortranStatement } from '../syntax/fortran-statements';
import type { FortranUnit } from '../syntax/fortran-units';
import { indentAt } from '../syntax/lines';
import { countBelow, firstAfter, splitAt, textOf } from '../syntax/spans';
import { Blocked } from './notes';
import { type AccDirective, clauseOf, isCompute, isLoop } from './parse';
import { directiveForCall } from './runtime-api';
import type { FilePort, Site } from './site';

const opensBlock = (acc: AccDirective): boolean =>
  (isCompute(acc) && !isLoop(acc)) || acc.name === 'data' || acc.name === 'host_data';

/** The innermost list of statements that holds an offset. */
function blockAt(step: Step, offset: number): Step {
  const child = step.children.find(
    (one) => one.start < offset && offset < one.end && !(one.inline && one.kind === 'plain'),
  );
  if (child) return blockAt(child, offset);
  // A directive may stand after a block's last statement, or ahead of its first.
  if (step.kind === 'block') return step;
  const side = step.children.findLast(({ start }) => start <= offset);
  return side ? blockAt(side, offset) : step;
}

export function scopeAt(source: FortranFile, index: number): FortranScope | undefined {
  const { units } = source;
  let unit: FortranUnit | undefined = units[countBelow(units.length, (at) => units[at].from <= index) - 1];
  while (unit && (index >= unit.to || unit.kind === 'type')) unit = unit.parent;
  return unit && source.scope(unit);
}

export function styleOf({ start, sentinel }: FortranStatement, file: FilePort): Style {
  const { text } = file;
  const marked = sentinel && /^[!c*]\$/i.test(text.slice(start, start + 2));
  return {
    indent: indentAt(text, start),
    upperCase: /^(?:.\$A|CALL)/.test(text.slice(start, start + 4)),
    mark: marked ? text[start] : undefined,
  };
}

/** Finds the OpenACC directives of one Fortran file, pairs them with their ends, and finds what they govern. */
export class FortranSites {
  /** The calls of runtime routines that have become directives. */
  readonly calls = new Set<FortranStatement>();
  /** Constructs that wait for their `end` directive. */
  private open: Site[] = [];
  private readonly blocks = new Set<Site>();

  constructor(
    private readonly source: FortranFile,
    private readonly file: FilePort,
  ) {}

  find(): void {
    const { file } = this;
    this.source.source.statements.forEach((statement, index) => {
      const text =
        statement.sentinel === 'acc'
          ? statement.text
          : statement.sentinel
            ? undefined
            : this.callAsDirective(statement);
      if (text === undefined) return;
      file.attempt(statement, () => {
        if (statement.isStray)
          throw new Blocked('It stands between the continuation lines of a statement.', 'acc-malformed');
        if (statement.interrupted) throw new Blocked('A preprocessor line stands between its continuation lines.');
        this.add(file.parse(text, statement), statement, index);
      });
    });
    file.sites = file.sites.filter((site) => site.closer || !this.blocks.has(site));
    for (const site of this.blocks) {
      if (site.closer) continue;
      if (!file.isStopped(site.start))
        file.block(site, new Blocked(`No \`end ${site.directive.name}\` closes it.`, 'acc-malformed'));
    }
  }

  private callAsDirective(statement: FortranStatement): string | undefined {
    if (statement.label || !/call\s+acc_/i.test(statement.text)) return undefined;
    const { tokens } = statement;
    const at = tokens.at(0) === 'if' ? tokens.skip(1) : 0;
    const values = splitAt(',', tokens, tokens.inside(at + 2)).map(textOf);
    const text = tokens.at(at) === 'call' ? directiveForCall(tokens.at(at + 1), values) : undefined;
    if (text === undefined) return undefined;
    this.calls.add(statement);
    return at > 0 && text !== 'shutdown' ? `${text} if(${textOf({ tokens, ...tokens.inside(1) })})` : text;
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
    const site: Site = { start, end, directive: acc, style, procedure, steps: [], to: end, comments, children: [] };
    if (isLoop(acc) || acc.name === 'atomic') {
      const around = procedure ? blockAt(procedure.body, start).children : [];
      const next = firstAfter(around, start);
      site.steps = around.slice(next, next + (clauseOf(acc, 'capture') ? 2 : 1));
      const isArray =
        isCompute(acc) && site.steps[0]?.kind === 'plain' && site.steps[0].accesses.at(-1)?.leaf?.shape === 'array';
      if (isLoop(acc) ? !/^(?:loop|repeat)$/.test(site.steps[0]?.kind) && !isArray : site.steps.length === 0) {
        throw new Blocked(`No ${isLoop(acc) ? '`do` loop' : 'statement'} follows it.`, 'acc-malformed');
      }
      site.to = site.steps.at(-1)!.end;
    }
    if (opensBlock(acc)) this.blocks.add(site);
    // A loop's `end` directive is optional, and can no longer come once other code has followed the loop.
    this.open = this.open.filter((one) => this.blocks.has(one) || one.to > start).slice(-LIMITS.directivesInProcedure);
    if (opensBlock(acc) || site.steps.length > 0) this.open.push(site);
    this.file.sites.push(site);
  }

  private close(name: string, closer: NonNullable<Site['closer']>, index: number): void {
    const { conditionals } = this.file;
    const { statements } = this.source.source;
    let last = index - 1;
    while (last > 0 && statements[last].sentinel) last--;
    const isCandidate = (site: Site): boolean => {
      if (conditionals.exclusive(site.start, closer.start) || site.procedure !== scopeAt(this.source, index))
        return false;
      if (this.blocks.has(site)) return site.directive.name === name;
      // Some compilers take `end parallel` for `end parallel loop`.
      return (
        site.steps.at(-1)!.end === statements[last]?.end &&
        (site.directive.name === name || site.directive.name === `${name} loop`)
      );
    };
    const exact = this.open.findLast((site) => isCandidate(site) && site.directive.name === name);
    const loose = this.open.findLast(isCandidate);
    const found = loose && !this.blocks.has(loose) && isCompute(loose.directive) ? loose : exact;
    if (!found) {
      if (this.file.hasStopped) return;
      throw new Blocked(`It closes no \`${name}\` construct.`, 'acc-malformed');
    }
    // Each `#if` branch may open the construct its own way, or close it.
    const closed = this.open.filter(
      (site) => site === found || (isCandidate(site) && conditionals.exclusive(site.start, found.start)),
    );
    this.open = this.open.filter((site) => !closed.includes(site));
    for (const site of closed) {
      if (this.blocks.has(site) && !this.enclose(site, closer.start)) continue;
      [site.closer, site.to] = [closer, closer.end];
    }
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
