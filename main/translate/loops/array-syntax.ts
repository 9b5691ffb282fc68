import { type Expression, mentions, spelling, splitAt, textOf } from '../syntax/spans';
import { NONE } from '../syntax/tokens';
import type { Variable } from '../syntax/variables';
import { FORTRAN_ELEMENTAL, FORTRAN_INQUIRY } from './intrinsics';
import type { Procedure, Step } from './model';
import type { Reduction } from './sharing';

/** A Fortran array assignment, written as loops. */
export interface ArrayLoops {
  /** The first runs fastest. */
  counters: { name: string; first: string; last: string }[];
  statement: string;
  /** For `total = sum(...)` and the like: the reduction, and the statement that starts it. */
  reduction?: Omit<Reduction, 'name'> & { start?: string };
}

class Unsupported extends Error {}

const FOLDS: Record<string, string> = {
  __proto__: null as never,
  sum: '+',
  product: '*',
  maxval: 'max',
  minval: 'min',
  dot_product: '+',
};
const wrapped = (text: string): string => (/^[\w%]+(?:\([^()]*\))?$/.test(text) ? text : `(${text})`);

class Scalariser {
  readonly counters: ArrayLoops['counters'] = [];
  /** The dimensions that the reference being rewritten has used. */
  private used = 0;
  private hasShape = false;

  constructor(
    private readonly step: Step,
    private readonly procedure: Procedure,
  ) {}

  /** The expression for one element. */
  rewrite(expression: Expression, isSubscript = false): string {
    const { tokens, from, to } = expression;
    let text = '';
    for (let at = from; at < to;) {
      const word = tokens.at(at);
      const isCall = tokens.at(at + 1) === '(';
      const variable = tokens.isName(at) ? this.procedure.variable(word, this.step.start) : undefined;
      let end = at + 1;
      let piece: string | undefined;
      if (word === '[' || (word === '(' && tokens.at(at + 1) === '/') || word === '//')
        throw new Unsupported('it builds an array or a string');
      if (
        !tokens.isName(at) ||
        (tokens.at(at + 1) === '=' && at + 1 < to) ||
        (tokens.at(at - 2) === 'kind' && tokens.at(at - 1) === '=')
      ) {
        // Copied as it is.
      } else if (variable && (!isCall || variable.shape === 'array')) {
        [piece, end] = this.reference({ tokens, from: at, to }, variable, isSubscript);
      } else if (isCall && FORTRAN_INQUIRY.has(word) && !/bound$/.test(word)) {
        end = tokens.skip(at + 1);
      } else if (isCall && !FORTRAN_ELEMENTAL.has(word)) {
        throw new Unsupported(`\`${word}\` is not known to work on each element alone`);
      } else if (!isCall && !this.procedure.isFormula?.(word)) {
        throw new Unsupported(`the declaration of \`${word}\` is out of sight`);
      }
      text +=
        (at > from && tokens.start(at) > tokens.end(at - 1) ? ' ' : '') +
        (piece ?? textOf({ tokens, from: at, to: end }));
      at = end;
    }
    return text;
  }

  private reference({ tokens, from, to }: Expression, root: Variable, isSubscript: boolean): [string, number] {
    if (!isSubscript) this.used = 0;
    let [text, at, variable] = ['', from, root as Variable | undefined];
    for (;;) {
      if (!variable || variable.shape === 'unknown' || variable.type === 'character')
        throw new Unsupported(`the shape of \`${tokens.at(at)}\` is out of sight`);
      text += tokens.text({ from: at, to: ++at });
      const given = at < to && tokens.at(at) === '(' ? splitAt(',', tokens, tokens.inside(at)) : undefined;
      if (given) at = tokens.skip(at);
      const array = text;
      const subscripts = variable.bounds.map((_, dimension) =>
        this.subscript(given?.[dimension], array, variable!, dimension),
      );
      if (subscripts.length > 0) text += `(${subscripts.join(',')})`;
      if (at >= to || tokens.at(at) !== '%') break;
      [text, variable] = [`${text}%`, this.procedure.member(variable, tokens.at(++at))];
    }
    if (!isSubscript && this.used > 0) {
      if (this.used !== this.counters.length) throw new Unsupported('its arrays differ in rank');
      this.hasShape = true;
    }
    return [text, at];
  }

  private subscript(given: Expression | undefined, array: string, { bounds }: Variable, dimension: number): string {
    if (given && given.tokens.find(':', given) === NONE) return this.rewrite(given, true);
    const [first, last, stride] = (given ? splitAt(':', given.tokens, given) : []).map(textOf);
    // A declared bound may name a variable that has changed since, so only a literal is taken from the declaration.
    const declared =
      bounds[dimension] === ':' && this.isDeferred(array)
        ? undefined
        : /^([^:]*):/.exec(bounds[dimension])?.[1].trim() || '1';
    const start = first || (declared && /^-?\d+$/.test(declared) ? declared : `lbound(${array},${dimension + 1})`);
    const end = last || `ubound(${array},${dimension + 1})`;
    if (!this.hasShape && this.used === this.counters.length) {
      const count = `(${end}-${wrapped(start)}+${wrapped(stride ?? '')})/${wrapped(stride ?? '')}`;
      this.counters.push({ name: this.freshName(), first: stride ? '1' : start, last: stride ? count : end });
    }
    const counter = this.counters[this.used++];
    if (!counter) throw new Unsupported('its arrays differ in rank');
    if (stride) return `${start}+(${counter.name}-${wrapped(counter.first)})*${wrapped(stride)}`;
    if (start.toLowerCase() === counter.first.toLowerCase()) return counter.name;
    const shift = Number(start) - Number(counter.first);
    if (Number.isInteger(shift)) return `${counter.name}${shift < 0 ? '' : '+'}${shift}`;
    return `${counter.name}-${wrapped(counter.first)}+${wrapped(start)}`;
  }

  private isDeferred(array: string): boolean {
    const variable = this.procedure.variable(array.toLowerCase(), this.step.start);
    return !variable || !!variable.allocatable || !!variable.refers;
  }

  private freshName(): string {
    let name = `i${this.counters.length + 1}`;
    while (mentions(this.step.expression!, name)) name += '_';
    return name;
  }
}

function foldOf(step: Step, value: Expression, procedure: Procedure): ArrayLoops | undefined {
  const { tokens, from, to } = value;
  const name = textOf({ tokens, from: from - 2, to: from - 1 });
  const accumulates = tokens.at(from) === name.toLowerCase() && tokens.at(from + 1) === '+';
  const call = from + (accumulates ? 2 : 0);
  const operator = FOLDS[tokens.at(call)];
  const operands = splitAt(',', tokens, tokens.inside(call + 1));
  const isDot = tokens.at(call) === 'dot_product';
  if (
    !operator ||
    (accumulates && operator !== '+') ||
    tokens.partner(call + 1) !== to - 1 ||
    operands.length !== (isDot ? 2 : 1)
  )
    return undefined;
  const { variable } = step.accesses.at(-1)!;
  const arrays = step.accesses.filter((access) => access.leaf?.shape === 'array');
  // Each term would be converted to the total's type, and `dot_product` conjugates.
  if (
    operands.some((operand) => mentions(operand, name.toLowerCase())) ||
    arrays.some(({ leaf }) => leaf!.type !== variable?.type || leaf!.type === 'complex')
  )
    return undefined;
  const scalariser = new Scalariser(step, procedure);
  const term = operands
    .map((operand) => (isDot ? wrapped(scalariser.rewrite(operand)) : scalariser.rewrite(operand)))
    .join(' * ');
  const identity = { '+': '0', '*': '1', max: `-huge(${name})`, min: `huge(${name})` }[operator];
  const statement = `${name} = ${operator.length > 1 ? `${operator}(${name}, ${term})` : `${name} ${operator} ${wrapped(term)}`}`;
  return {
    counters: scalariser.counters,
    statement,
    reduction: { operator, item: name, start: accumulates ? undefined : `${name} = ${identity}` },
  };
}

/** Whether an element that the assignment stores may be one that it reads for another. */
function overlaps(step: Step): boolean {
  const store = step.accesses.at(-1)!;
  const section = store.subscripts
    .map(spelling)
    .join()
    .replace(/^(?::,?)*$/, '');
  return step.accesses.slice(0, -1).some((read) => {
    if (read.mode === 'call' || !read.leaf || !store.leaf) return false;
    if (read.path === store.path)
      return (
        read.subscripts
          .map(spelling)
          .join()
          .replace(/^(?::,?)*$/, '') !== section
      );
    const mayPoint = (one: Variable, other: Variable): boolean =>
      !!one.refers && !!(other.refers || other.target) && one.type === other.type;
    return read.leaf.shape === 'array' && (mayPoint(read.leaf, store.leaf) || mayPoint(store.leaf, read.leaf));
  });
}

/** The loops that do what an array assignment does; a reason if there are none; undefined for any other statement. */
export function arrayLoopsOf(step: Step, procedure: Procedure): ArrayLoops | string | undefined {
  const store = step.kind === 'plain' && procedure.language === 'fortran' ? step.accesses.at(-1) : undefined;
  if (!store?.value || !step.expression || step.inline) return undefined;
  const { tokens, from } = step.expression;
  const isSection = store.subscripts.some((subscript) => mentions(subscript, ':'));
  const isArray = isSection || (store.leaf?.shape === 'array' && tokens.at(store.value.from - 2) !== ')');
  try {
    const loops = !isArray && store.whole ? foldOf(step, store.value, procedure) : undefined;
    if (!isArray) return loops?.counters.length ? loops : undefined;
    if (overlaps(step)) return `it reads \`${store.name}\` where it also writes`;
    const scalariser = new Scalariser(step, procedure);
    const target = scalariser.rewrite({ tokens, from, to: store.value.from - 1 });
    const rank = scalariser.counters.length;
    const statement = `${target} = ${scalariser.rewrite(store.value)}`;
    return rank > 0 ? { counters: scalariser.counters, statement } : undefined;
  } catch (error) {
    if (error instanceof Unsupported) return error.message;
    throw error;
  }
}
