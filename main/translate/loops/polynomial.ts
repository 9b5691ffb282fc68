import { type Expression, spelling, textOf } from '../syntax/spans';
import { insideOf } from './expressions';

const TIMES = '\0';
const MOST_TERMS = 64;
/** A cast to one of these changes no index. */
const WIDE_INTEGER = /^(?:int|long|unsigned|size_t|u?int64_t)$/;

interface Term {
  /** Its sorted, joined symbols; '' for the constant term. */
  key: string;
  coefficient: number;
}

function addTerm(terms: Term[], key: string, coefficient: number): void {
  let at = 0;
  while (at < terms.length && terms[at].key !== key) at++;
  terms[at] = { key, coefficient: at < terms.length ? terms[at].coefficient + coefficient : coefficient };
}

const isPresent = ({ coefficient }: Term): boolean => coefficient !== 0;

function productKey(one: string, other: string): string {
  return one && other ? `${one}${TIMES}${other}`.split(TIMES).sort().join(TIMES) : one + other;
}

/** A sum of products of symbols, with integer coefficients. A symbol is the text of a name or of an opaque operand. */
export class Polynomial {
  static readonly ZERO = new Polynomial([]);
  static readonly ONE = Polynomial.constant(1);

  /** No coefficient is zero. */
  private constructor(private readonly terms: readonly Term[]) {}

  static constant(value: number): Polynomial {
    return value === 0 ? Polynomial.ZERO : new Polynomial([{ key: '', coefficient: value }]);
  }

  static symbol(text: string): Polynomial {
    return new Polynomial([{ key: text, coefficient: 1 }]);
  }

  get size(): number {
    return this.terms.length;
  }

  /** Its value, if it has no symbol. */
  get value(): number | undefined {
    const { terms } = this;
    return terms.length === 0 ? 0 : terms.length === 1 && terms[0].key === '' ? terms[0].coefficient : undefined;
  }

  /** 1 or -1 if all coefficients have that sign; else 0. Symbols stand for extents, so are taken not to be negative. */
  get sign(): number {
    const sign = this.size > 0 ? Math.sign(this.terms[0].coefficient) : 0;
    return this.terms.every(({ coefficient }) => Math.sign(coefficient) === sign) ? sign : 0;
  }

  get isPositive(): boolean {
    return this.sign > 0 && this.terms.some(({ key }) => key === '');
  }

  /** Adds `other` so many times. */
  plus(other: Polynomial, factor = 1): Polynomial {
    if (other.size === 0) return this;
    if (this.size === 0 && factor === 1) return other;
    const terms = this.terms.slice();
    other.terms.forEach(({ key, coefficient }) => addTerm(terms, key, coefficient * factor));
    return new Polynomial(terms.filter(isPresent));
  }

  minus(other: Polynomial): Polynomial {
    return this.plus(other, -1);
  }

  scaled(factor: number): Polynomial {
    return Polynomial.ZERO.plus(this, factor);
  }

  times(other: Polynomial): Polynomial {
    if (this === Polynomial.ONE) return other;
    const terms: Term[] = [];
    this.terms.forEach((one) =>
      other.terms.forEach((two) => addTerm(terms, productKey(one.key, two.key), one.coefficient * two.coefficient)),
    );
    return new Polynomial(terms.filter(isPresent));
  }

  /** Writes it as `slope * symbol + rest`; undefined if it is not linear in the symbol. */
  linearIn(symbol: string): { slope: Polynomial; rest: Polynomial } | undefined {
    const slope: Term[] = [];
    const rest: Term[] = [];
    for (let at = 0; at < this.size; at++) {
      const { key, coefficient } = this.terms[at];
      const factors = key.includes(TIMES) ? key.split(TIMES) : [key];
      const others = factors.filter((factor) => factor !== symbol);
      if (factors.length - others.length > 1) return undefined;
      if (others.length === factors.length) rest.push(this.terms[at]);
      else slope.push({ key: others.join(TIMES), coefficient });
    }
    return { slope: new Polynomial(slope), rest: new Polynomial(rest) };
  }

  toString(): string {
    const terms = this.terms.toSorted(
      (one, two) =>
        Number(one.key === '') - Number(two.key === '') || Math.sign(two.coefficient) - Math.sign(one.coefficient),
    );
    const written = terms.map(({ key, coefficient }) => {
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
    if ((!isOwner && symbols.varies(tokens.at(at))) || /^(?::|\+\+|--|=)$/.test(tokens.at(at))) return undefined;
  }
  return Polynomial.symbol(isPrimary ? spelling(operand) : `(${textOf(operand)})`);
}

/** An integer expression as a polynomial; undefined if any part of it is unknown. */
export function polynomialOf(expression: Expression, symbols: Symbols, depth = 0): Polynomial | undefined {
  const { tokens, from, to } = expression;
  let total = Polynomial.ZERO;
  let term = Polynomial.ONE;
  let at = from;
  if (from === to || depth > MOST_TERMS) return undefined;
  while (at < to) {
    for (; tokens.at(at) === '-' || tokens.at(at) === '+'; at++) if (tokens.at(at) === '-') term = term.scaled(-1);
    if (tokens.at(at) === '(' && WIDE_INTEGER.test(tokens.at(at + 1))) at = tokens.skip(at);
    const start = at;
    for (at = tokens.skip(at); at < to && /^(?:[[(.%]|->)$/.test(tokens.at(at)) && tokens.isName(start);) {
      const isMember = !/[[(]/.test(tokens.at(at));
      if (isMember && tokens.at(at) === '%') break;
      at = isMember ? at + 2 : tokens.skip(at);
    }
    if (at < to && !/^[-+*]$/.test(tokens.at(at))) return opaque(expression, symbols, false);
    let factor: Polynomial | undefined;
    if (tokens.at(start) === '(') factor = polynomialOf(insideOf(tokens, start), symbols, depth + 1);
    else if (/^(?:0|[1-9]\d*)(?:[uUlL]*|_\w+)$/.test(tokens.at(start)))
      factor = Polynomial.constant(parseInt(tokens.at(start)));
    else if (tokens.isName(start))
      factor =
        at === start + 1 ? symbols.valueOf(tokens.at(start)) : opaque({ tokens, from: start, to: at }, symbols, true);
    if (!factor || term.size * factor.size > MOST_TERMS) return undefined;
    term = term.times(factor);
    if (at < to && tokens.at(at) === '*') at++;
    else {
      total = total.plus(term);
      term = Polynomial.ONE;
    }
  }
  return total;
}
