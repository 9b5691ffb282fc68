import { insideOf, wholeOf } from '../loops/expressions';
import { type Procedure, type Step, writes } from '../loops/model';
import { lexC } from '../syntax/c-lexer';
import { BUILT_IN_TYPES } from '../syntax/declarations';
import { type Expression, spelling, splitAt, withoutParentheses } from '../syntax/spans';
import type { Variable } from '../syntax/variables';
import { type Aliases, ALLOCATOR, type Source } from './aliases';
import type { Program, Use } from './program';

/** One token of a count of elements. */
interface Term {
  word: string;
  variable?: Variable;
}

/** `open` is the answer for a pointer that is still being worked out, as in a swap. */
type Count = Term[] | 'open' | undefined;

/** Stands for the size of an element of the pointer that the count ends up describing. */
const ELEMENT_SIZE = '\0';
const DEEPEST_CALL = 8;
const wordsOf = (terms: Term[]): string => terms.map(({ word }) => word).join(' ');

/** Works out how many elements a C pointer leads to, from the allocations whose result can reach it. */
export class Allocations {
  private readonly known = new Map<Variable, Count>();
  private readonly open = new Set<Variable>();

  constructor(
    private readonly program: Program,
    private readonly aliases: Aliases,
  ) {}

  /** The count as it can be written at a statement; undefined if there is no one such count. */
  countAt(variable: Variable, procedure: Procedure, step: Step): string | undefined {
    const terms = this.aliases.isKnown(variable) ? this.countOf(variable) : undefined;
    if (!Array.isArray(terms) || !this.isAllocatedAt(variable, procedure, step)) return undefined;
    const file = this.program.fileOf(procedure);
    const isMeant = ({ word, variable: named }: Term): boolean =>
      named
        ? this.program.isVisible(named, procedure, step)
        : !/^[a-z_]/i.test(word) ||
          BUILT_IN_TYPES.has(word) ||
          /^size(?:of|_t)$/.test(word) ||
          (file.knows(word) && !procedure.variable(word, step.start));
    if (!terms.every(isMeant)) return undefined;
    return wordsOf(terms)
      .replace(/(?<!\w) | (?!\w)/g, '')
      .replace(ELEMENT_SIZE, `sizeof(*${variable.name})`);
  }

  /** Memory that only some runs allocate may not be there to map. */
  private isAllocatedAt(variable: Variable, procedure: Procedure, { start }: Step): boolean {
    const allocations = this.aliases
      .originsOf(variable)
      .flatMap((one) => this.aliases.sourcesOf(one).filter(({ from }) => !from));
    return allocations.every(({ access, procedure: allocator }) => {
      for (let step = access.step; step.parent; step = step.parent) {
        if (step.parent.kind === 'branch') return allocator === procedure && step.contains(start);
      }
      return true;
    });
  }

  private countOf(variable: Variable): Count {
    const own = this.program.identity(variable);
    if (this.open.has(own)) return 'open';
    if (this.known.has(own)) return this.known.get(own);
    this.open.add(own);
    const counts =
      own.shape === 'array'
        ? [this.declaredCount(own)]
        : this.aliases.sourcesOf(own).map((source) => this.countFrom(source, own));
    this.open.delete(own);
    const settled = counts.filter((count) => count !== 'open');
    const isOne = settled.every((count) => count && wordsOf(count) === wordsOf(settled[0] ?? []));
    const count = !isOne || counts.length === 0 ? undefined : (settled[0] ?? 'open');
    if (count !== 'open' && (this.open.size === 0 || settled.length === counts.length)) this.known.set(own, count);
    return count;
  }

  private declaredCount(array: Variable): Count {
    const tokens = lexC(array.bounds[0]).code;
    const [first] = this.program.usesOf(array);
    return tokens.length > 0 ? this.termsOf(wholeOf(tokens), first, array.offset) : undefined;
  }

  private countFrom(source: Source, holder: Variable): Count {
    const { from, isWhole, binding } = source;
    if (!from) return this.allocatedCount(source, holder);
    const rankOf = ({ bounds, indirections }: Variable): number => bounds.length + indirections;
    const count =
      isWhole && from.type === holder.type && rankOf(from) === rankOf(holder) ? this.countOf(from) : undefined;
    if (!binding || !Array.isArray(count)) return count;
    // The callee knows a count by the parameter that it is passed to.
    return count.map((term) => {
      const position = binding.call.arguments!.findIndex((argument) => spelling(argument) === term.word);
      const parameter =
        term.variable &&
        !this.program.isVisible(term.variable, binding.callee, binding.callee.body.children[0] ?? binding.callee.body)
          ? binding.callee.parameters[position]
          : undefined;
      const isKept = parameter && !this.program.usesOf(parameter).some(({ access }) => writes(access));
      return isKept ? { word: parameter.name, variable: parameter } : term;
    });
  }

  private allocatedCount(source: Source, holder: Variable): Count {
    const { tokens, from, to } = source.access.value!;
    const at = from + tokens.slice(from, to).findIndex((word) => ALLOCATOR.test(word));
    const terms = (expression: Expression): Term[] | undefined =>
      this.termsOf(expression, source, source.access.step.start);
    if (tokens.at(at) === 'new') {
      const open = tokens.indexOf('[', at);
      return open > 0 && open < to ? terms(insideOf(tokens, open)) : undefined;
    }
    const given = splitAt(',', tokens, tokens.inside(at + 1)).slice(tokens.at(at) === 'aligned_alloc' ? 1 : 0);
    const isProduct = (factor: Expression): boolean =>
      ['+', '-', '/', '%', '<<', '>>', '?'].every((word) => tokens.find(word, factor) < 0);
    const factors = given.flatMap((one) => (isProduct(one) ? splitAt('*', tokens, one) : [one]));
    const sizes = [holder.bounds.length === 0 ? holder.type : '', `*${holder.name}`, `${holder.name}[0]`].map(
      (text) => `sizeof(${text})`,
    );
    const size = factors.find((factor) => sizes.includes(spelling(factor)));
    const rest = factors.filter((factor) => factor !== size);
    const parts = rest.map((factor) => terms(rest.length === 1 && size ? withoutParentheses(factor) : factor));
    if (
      parts.length === 0 ||
      parts.includes(undefined) ||
      factors.some((factor) => factor.to === factor.from || spelling(factor) === 'sizeof')
    )
      return undefined;
    const product = parts.flatMap((part, index) => [
      ...(index > 0 ? [{ word: '*' }] : []),
      ...(isProduct(rest[index]) || (size && rest.length === 1) ? part! : [{ word: '(' }, ...part!, { word: ')' }]),
    ]);
    return size ? product : [...product, { word: '/' }, { word: ELEMENT_SIZE }];
  }

  /** Undefined unless the expression keeps the value that it has at `offset`. */
  private termsOf({ tokens, from, to }: Expression, { procedure }: Use, offset: number): Term[] | undefined {
    const terms: Term[] = [];
    for (let at = from; at < to; at++) {
      const word = tokens.at(at);
      const variable = tokens.isName(at) ? procedure.variable(word, offset) : undefined;
      const isCall = tokens.isName(at) && tokens.at(at + 1) === '(' && word !== 'sizeof';
      if (isCall || /^(?:\.|->|::|\+\+|--|=)$/.test(word) || (variable && !this.isSettled(variable, procedure, offset)))
        return undefined;
      terms.push({ word, variable });
    }
    return terms;
  }

  /** Whether every statement that sets a scalar comes ahead of a place. */
  private isSettled(variable: Variable, procedure: Procedure, offset: number): boolean {
    if (variable.shape !== 'scalar' || variable.storage === 'member' || variable.refers) return false;
    return this.program.usesOf(variable).every(({ access, procedure: writer }) => {
      if (!writes(access)) return true;
      const [written, used] = [this.waysTo(writer, access.step.start), this.waysTo(procedure, offset)];
      const shared = [...written.keys()].find((one) => used.has(one));
      return !!shared && written.get(shared)! < used.get(shared)!;
    });
  }

  /** A place, then the places of the calls that lead to it for as long as each is the only one. */
  private waysTo(procedure: Procedure, offset: number): Map<Procedure, number> {
    const places = new Map([[procedure, offset]]);
    for (const callee of places.keys()) {
      const [call, second] = this.program.callsTo(callee);
      if (call && !second && places.size < DEEPEST_CALL && !places.has(call.procedure))
        places.set(call.procedure, call.access.step.start);
    }
    return places;
  }
}
