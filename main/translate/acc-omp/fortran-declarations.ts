import { insideOf } from '../loops/expressions';
import type { FortranFile } from '../loops/fortran-program';
import { FortranScope } from '../loops/fortran-scope';
import { joined } from '../loops/lists';
import type { Procedure } from '../loops/model';
import { clause, directive, type Line } from '../openmp/directive';
import type { FortranStatement } from '../syntax/fortran-statements';
import { lastLeadingStatement } from '../syntax/fortran-units';
import { splitAt, textOf } from '../syntax/spans';
import type { Declarations } from './constructs';
import { exitsOf, writeAtExits } from './fortran-lifetimes';
import { scopeAt, styleOf } from './fortran-sites';
import { type Item, readItems } from './items';
import { ENTER, EXIT } from './map-lines';
import { Blocked } from './notes';
import { RESIDENT_CLAUSES, scopeData, staticLines } from './scope-data';
import type { FilePort, Site } from './site';

/** Whether a `declare` beside a variable's declaration keeps a copy of it on the device. */
export function isDeclared(name: string, procedure: Procedure | undefined): boolean {
  const owner = procedure instanceof FortranScope ? procedure.ownerOf(name) : undefined;
  if (!owner) return false;
  const { unit, file } = owner.scope;
  const names = (statement: FortranStatement): boolean => {
    if (statement.sentinel !== 'acc' || statement.tokens.at(0) !== 'declare') return false;
    const { tokens } = statement;
    return tokens.words.some(
      (word, at) => RESIDENT_CLAUSES.has(word) && tokens.find(owner.name, tokens.inside(at + 1)) >= 0,
    );
  };
  return file.source.statements.slice(unit.from, unit.bodyFrom).some(names);
}

export class FortranDeclarations implements Declarations {
  /** Edits at the ends of procedures, which must follow those of the constructs inside. */
  readonly deferred: (() => void)[] = [];
  private readonly marked = new Set<FortranScope>();

  constructor(
    private readonly source: FortranFile,
    private readonly file: FilePort,
  ) {}

  routine(site: Site): void {
    const { file, source } = this;
    const here = site.procedure as FortranScope | undefined;
    const name = site.directive.argument[0]?.toLowerCase() ?? here?.name;
    const named = source.units.find((unit) => unit.kind === 'procedure' && unit.name === name && !unit.isInterface);
    // Only the procedure itself needs the mark. Its callers do not.
    const scope = here?.unit.kind === 'procedure' && here.name === name ? here : named && source.scope(named);
    if (!scope && !site.directive.argument[0]) throw new Blocked('It stands outside every procedure.', 'acc-malformed');
    const hasOwn =
      scope !== here &&
      file
        .sitesIn(scope)
        .some(({ directive: acc }) => acc.name === 'routine' && (acc.argument[0]?.toLowerCase() ?? name) === name);
    if (!scope || hasOwn || (scope !== here && this.marked.has(scope))) return file.rewrite(site, [], 'routine');
    this.marked.add(scope);
    this.specify(site, scope, [directive('declare target')], 'routine');
  }

  declare(site: Site): void {
    const { file } = this;
    const scope = site.procedure as FortranScope | undefined;
    if (!scope) throw new Blocked('It stands outside every program unit.', 'acc-malformed');
    const isStatic = ({ name }: Item): boolean =>
      scope.unit.kind === 'module' ||
      name.startsWith('/') ||
      (scope.unit.kind === 'procedure' &&
        scope.variables.get(name)?.storage === 'static' &&
        scope.unit.children.length === 0);
    const followsAllocation = (item: Item): boolean =>
      !!item.variable?.allocatable && item.variable.storage !== 'argument';
    const held = scopeData(site, file, ({ item }) => !isStatic(item) && !followsAllocation(item));
    const allocated = readItems(site, file, RESIDENT_CLAUSES).filter(
      (item) => followsAllocation(item) && !isStatic(item),
    );
    const releases = allocated.map(({ base }) =>
      directive(EXIT, clause('map', [base], 'delete'), clause('if', [`allocated(${base})`])),
    );
    const leaving = joined(held.leaving, releases);
    const returns = exitsOf(scope, site);
    if (leaving.length > 0 && !returns) throw new Blocked('A labelled statement ends the scope of this `declare`.');
    this.specify(site, scope, staticLines(site, file, isStatic), 'declare');
    const directives = file.sitesIn(scope).filter((one) => /^(?:declare|routine)$/.test(one.directive.name));
    const start = file.outsideBranches(
      Math.max(scope.unit.specification.at(-1)?.end ?? 0, ...directives.map(({ end }) => end)),
      site,
    );
    file.writer.after(start, held.entering, file.styleAt(site, start, site.start), 'declare');
    const styleAt = (offset: number): Site['style'] => file.styleAt(site, offset, site.start);
    if (leaving.length > 0) this.deferred.push(() => writeAtExits(scope, returns!, leaving, styleAt, file, 'declare'));
  }

  /** A declared allocatable is allocated on the device along with the host. */
  followAllocations(): void {
    const { file, source } = this;
    source.source.statements.forEach((statement, index) => {
      const { sentinel, word } = statement;
      if (
        sentinel ||
        (word !== 'allocate' && word !== 'deallocate' && word !== 'if') ||
        !/allocate\s*\(/i.test(statement.text)
      )
        return;
      const { tokens } = statement;
      const at = word === 'if' ? tokens.skip(1) : 0;
      const scope = scopeAt(source, index);
      const objects = /^(?:de)?allocate$/.test(tokens.at(at)) ? splitAt(',', tokens, tokens.inside(at + 1)) : [];
      const names = objects
        .filter(
          ({ from }) =>
            !/^[%=]$/.test(tokens.at(from + 1)) &&
            file.facts.declaredNames.has(tokens.at(from)) &&
            isDeclared(tokens.at(from), scope),
        )
        .map(({ from }) => tokens.text({ from, to: from + 1 }));
      const style = styleOf(statement, file);
      if (names.length === 0) return;
      if (tokens.at(at) === 'allocate') {
        const inquiry = (name: string): string =>
          scope!.visible(name.toLowerCase())?.refers ? 'associated' : 'allocated';
        const lines =
          at === 0
            ? [directive(ENTER, clause('map', names, 'alloc'))]
            : names.map((name) =>
                directive(ENTER, clause('map', [name], 'alloc'), clause('if', [`${inquiry(name)}(${name})`])),
              );
        file.writer.after(statement.end, lines, style, 'declare');
      } else {
        const condition = clause('if', at > 0 ? [textOf(insideOf(tokens, 1))] : []);
        this.deferred.push(() =>
          file.writer.before(
            statement.start,
            [directive(EXIT, clause('map', names, 'delete'), condition)],
            style,
            'declare',
          ),
        );
      }
    });
  }

  /** Puts a declarative directive in the site's place, or else after the `use` and `implicit` statements, as OpenMP demands. */
  private specify(site: Site, { unit }: FortranScope, lines: Line[], rule: 'routine' | 'declare'): void {
    const { file } = this;
    const leading = lastLeadingStatement(unit);
    const { statements } = this.source.source;
    const isInPlace =
      (!leading || leading.end < site.start) && site.start < (statements[unit.bodyFrom]?.start ?? Infinity);
    file.rewrite(site, isInPlace ? lines : [], rule);
    if (isInPlace || !leading) return;
    const offset = file.outsideBranches(leading.end, site);
    file.writer.after(offset, lines, file.styleAt(site, offset, site.start), rule);
  }
}
