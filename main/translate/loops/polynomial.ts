import { BUILT_IN_TYPES } from '../syntax/declarations';
import { type Expression, spelling, textOf } from '../syntax/spans';

const TIMES = '\0';
const MOST_TERMS = 64;

/** A sum of products of symbols, with integer coefficients. A symbol is the text of a name or of an opaque operand. */
export class Polynomial {
  /** Coefficients by their sorted, joined symbols; '' is the constant term. None is zero. */
  private constructor(private readonly terms: ReadonlyMap<string, number>) {}

  static constant(value: number): Polynomial {
    return new Polynomial(new Map(value === 0 ? [] : [['', value]]));
  }

  static symbol(text: string): Polynomial {
    return new Polynomial(new Map([[text, 1]]));
  }

  private static sum(terms: Iterable<[string, number]>): Polynomial {
    const total = new Map<string, number>();
    for (const [key, coefficient] of terms) total.set(key, (total.get(key) ?? 0) + coefficient);
    return new Polynomial(new Map([...total].filter(([, coefficient]) => coefficient !== 0)));
  }

  get size(): number {
    return this.terms.size;
  }

  /** Its value, if it has no symbol. */
  get value(): number | undefined {
    return this.terms.size === 0 ? 0 : this.terms.size === 1 ? this.terms.get('') : undefined;
  }

  /** 1 or -1 if all coefficients have that sign; else 0. Symbols stand for extents, so are taken not to be negative. */
  get sign(): number {
    const signs = new Set([...this.terms.values()].map(Math.sign));
    return signs.size === 1 ? [...signs][0] : 0;
  }

  get isPositive(): boolean {
    return this.sign > 0 && this.terms.has('');
  }

  plus(other: Polynomial | number): Polynomial {
    return Polynomial.sum([...this.terms, ...(typeof other === 'number' ? Polynomial.constant(other) : other).terms]);
  }

  minus(other: Polynomial): Polynomial {
    return this.plus(other.times(Polynomial.constant(-1)));
  }

  times(other: Polynomial): Polynomial {
    const product = (one: string, two: string): string =>
      one && two ? [...one.split(TIMES), ...two.split(TIMES)].sort().join(TIMES) : one + two;
    return Polynomial.sum(
      [...this.terms].flatMap(([one, a]) =>
        [...other.terms].map(([two, b]): [string, number] => [product(one, two), a * b]),
      ),
    );
  }

  /** Writes it as `slope * symbol + rest`; undefined if it is not linear in the symbol. */
  linearIn(symbol: string): { slope: Polynomial; rest: Polynomial } | undefined {
    const [slope, rest] = [new Map<string, number>(), new Map<string, number>()];
    for (const [key, coefficient] of this.terms) {
      const factors = key.split(TIMES);
      const others = factors.filter((factor) => factor !== symbol);
      if (factors.length - others.length > 1) return undefined;
      (others.length < factors.length ? slope : rest).set(others.join(TIMES), coefficient);
    }
    return { slope: new Polynomial(slope), rest: new Polynomial(rest) };
  }

  toString(): string {
    const terms = [...this.terms].sort(
      ([one, a], [two, b]) => Number(one === '') - Number(two === '') || Math.sign(b) - Math.sign(a),
    );
    const written = terms.map(([key, coefficient]) => {
      const factors = [
        ...(Math.abs(coefficient) === 1 && key ? [] : [Math.abs(coefficient)]),
        ...(key ? key.split(TIMES) : []),
      ];
      return `${coefficient < 0 ? '-' : '+'}${factors.join('*')}`;
    });
    return written.join('').replace(/^\+/, '') || '0';
  }
}

export interface Symbols {
  /** What a bare name stands for; undefined if its value cannot be known. */
  valueOf(name: string): Polynomial | undefined;
  /** Whether an operand that mentions the name can change. */
  varies(name: string): boolean;
}

function opaque(operand: Expression, symbols: Symbols, isPrimary: boolean): Polynomial | undefined {
  const { tokens, from, to } = operand;
  for (let at = from; at < to; at++) {
    const isOwner = /^(?:\.|->|%)$/.test(tokens.at(at + 1)) && isPrimary;
    if ((!isOwner && symbols.varies(tokens.words[at])) || /^(?::|\+\+|--|=)$/.test(tokens.words[at])) return undefined;
  }
  return Polynomial.symbol(isPrimary ? spelling(operand) : `(${textOf(operand)})`);
}

/** An integer expression as a polynomial; undefined if any part of it is unknown. */
export function polynomialOf(expression: Expression, symbols: Symbols, depth = 0): Polynomial | undefined {
  const { tokens, from, to } = expression;
  let total = Polynomial.constant(0);
  let term = Polynomial.constant(1);
  let at = from;
  if (from === to || depth > MOST_TERMS) return undefined;
  while (at < to) {
    for (; tokens.words[at] === '-' || tokens.words[at] === '+'; at++)
      if (tokens.words[at] === '-') term = term.times(Polynomial.constant(-1));
    const isCast = tokens.at(at) === '(' && (BUILT_IN_TYPES.has(tokens.at(at + 1)) || /_t$/.test(tokens.at(at + 1)));
    if (isCast && /^(?:int|long|unsigned|size_t|u?int64_t)$/.test(tokens.at(at + 1))) at = tokens.skip(at);
    const start = at;
    for (at = tokens.skip(at); at < to && /^(?:[[(.%]|->)$/.test(tokens.words[at]) && tokens.isName(start);) {
      const isMember = !/[[(]/.test(tokens.words[at]);
      if (isMember && tokens.words[at] === '%') break;
      at = isMember ? at + 2 : tokens.skip(at);
    }
    if (at < to && !/^[-+*]$/.test(tokens.words[at])) return opaque(expression, symbols, false);
    let factor: Polynomial | undefined;
    if (tokens.at(start) === '(') factor = polynomialOf({ tokens, ...tokens.inside(start) }, symbols, depth + 1);
    else if (/^(?:0|[1-9]\d*)(?:[uUlL]*|_\w+)$/.test(tokens.at(start)))
      factor = Polynomial.constant(parseInt(tokens.at(start)));
    else if (tokens.isName(start))
      factor =
        at === start + 1
          ? symbols.valueOf(tokens.words[start])
          : opaque({ tokens, from: start, to: at }, symbols, true);
    if (!factor || term.size * factor.size > MOST_TERMS) return undefined;
    term = term.times(factor);
    if (at < to && tokens.words[at] === '*') at++;
    else [total, term] = [total.plus(term), Polynomial.constant(1)];
  }
  return total;
}
