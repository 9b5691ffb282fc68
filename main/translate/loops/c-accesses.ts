import { BUILT_IN_TYPES } from '../syntax/declarations';
import { type Expression, splitAt, wordSet } from '../syntax/spans';
import type { Access, Procedure, Step } from './model';

const KEYWORDS = new Set([
  ...BUILT_IN_TYPES,
  ...wordSet('return break continue goto case default else const struct new delete true false nullptr NULL try catch'),
]);
const CASTS = wordSet('static_cast reinterpret_cast const_cast');
const ASSIGNMENT = /^(?:[-+*/%&|^]|<<|>>)?=$/;
const isStep = (word: string): boolean => word === '++' || word === '--';

/** Reads the variables that one C or C++ expression mentions. */
class Reader {
  private readonly reads: Access[] = [];
  private readonly stores: Access[] = [];
  /** The assignment operators whose target has been found. */
  private readonly claimed = new Set<number>();

  constructor(
    private readonly whole: Expression,
    private readonly step: Step,
    private readonly procedure: Procedure,
  ) {}

  read(): Access[] {
    const { tokens, from, to } = this.whole;
    const byReference = new Set<number>();
    for (let at = from; at < to; at++) {
      const word = tokens.words[at];
      if (!tokens.isName(at)) {
        if (ASSIGNMENT.test(word) && !this.claimed.has(at)) this.storeThroughExpression(at);
      } else if (word === 'sizeof' || word === 'decltype') {
        at = tokens.skip(at + 1) - 1;
      } else if (CASTS.has(word)) {
        at = Math.max(at, tokens.closingAngle(at + 1));
      } else if (!KEYWORDS.has(word) && tokens.at(at + 1) !== '::') {
        const before = tokens.at(at - 1);
        const isOwnMember = before === '->' && tokens.at(at - 2) === 'this';
        if (word === 'this' || (!isOwnMember && (before === '.' || before === '->'))) continue;
        this.chain(at, isOwnMember ? at - 2 : at, byReference);
      }
    }
    return this.reads.concat(this.stores);
  }

  private begin(at: number): Access {
    const name = this.whole.tokens.words[at];
    const variable = this.procedure.variable(name, this.step.end - 1);
    return {
      mode: 'read',
      name,
      path: name,
      variable,
      leaf: variable,
      subscripts: [],
      whole: true,
      opaque: false,
      tokens: this.whole.tokens,
      at,
      step: this.step,
    };
  }

  private isUnary(at: number): boolean {
    const { tokens, from } = this.whole;
    const before = tokens.at(at - 1);
    return (
      at === from ||
      before === 'return' ||
      !(tokens.isName(at - 1) || tokens.isNumber(at - 1) || before === ')' || before === ']')
    );
  }

  /** Follows `name[i].member->other` and the parentheses that a macro wraps round it. */
  private chain(name: number, start: number, byReference: Set<number>): void {
    const { tokens, to } = this.whole;
    const access = this.begin(name);
    let [first, at] = [start, name + 1];
    for (; at < to;) {
      const word = tokens.words[at];
      if (word === '[') {
        if (access.subscripts.length === 0 && access.path !== access.name)
          access.member = tokens.text({ from: first, to: at });
        access.subscripts.push({ tokens, ...tokens.inside(at) });
        at = tokens.skip(at);
      } else if ((word === '.' || word === '->') && tokens.isName(at + 1)) {
        access.path += `.${tokens.words[at + 1]}`;
        access.leaf = this.procedure.member(access.leaf, tokens.words[at + 1]);
        at += 2;
      } else if (word === '(') {
        return this.call(access, at, byReference);
      } else if (word === ')' && tokens.partner(at) === first - 1 && this.isUnary(first - 1)) {
        [first, at] = [first - 1, at + 1];
        continue;
      } else if (
        word === ')' &&
        tokens.at(first - 1) === '*' &&
        tokens.partner(at) === first - 2 &&
        this.isUnary(first - 2)
      ) {
        [first, at, access.opaque] = [first - 2, at + 1, true];
      } else break;
      access.whole = false;
    }
    const before = first > this.whole.from ? tokens.at(first - 1) : '';
    const after = at < to ? tokens.words[at] : '';
    if (before === '*' && this.isUnary(first - 1)) {
      if (isStep(after)) this.stores.push({ ...access, mode: 'update' });
      const next = isStep(after) ? at + 1 : at;
      return this.finish(
        { ...access, whole: false, opaque: access.subscripts.length === 0 },
        tokens.at(first - 2),
        next,
        first - 1,
      );
    }
    if ((before === '&' && this.isUnary(first - 1)) || byReference.has(first)) {
      this.stores.push({ ...access, mode: 'maybe', opaque: before === '&' && !access.whole });
    } else this.finish(access, before, at, first);
  }

  private finish(access: Access, before: string, at: number, first: number): void {
    const { tokens, from, to } = this.whole;
    const after = at < to ? tokens.words[at] : '';
    const assigns = ASSIGNMENT.test(after);
    if (!assigns && !isStep(after) && !isStep(before)) return void this.reads.push(access);
    this.claimed.add(at);
    const always = first === from || !/[?&|]/.test(tokens.words.slice(from, first).join(''));
    access.mode = after !== '=' ? 'update' : always ? 'write' : 'maybe';
    if (after === '=') access.value = splitAt(',', tokens, { from: at + 1, to })[0];
    this.stores.push(access);
  }

  private call(access: Access, open: number, byReference: Set<number>): void {
    const { tokens } = this.whole;
    const name = tokens.words[open - 1];
    if (access.path === name && this.procedure.isFormula?.(name)) return;
    const given = splitAt(',', tokens, tokens.inside(open));
    this.reads.push({ ...access, mode: 'call', name, path: access.path, variable: undefined, arguments: given });
    given.forEach(({ from }, position) => {
      if (name === 'swap' || this.procedure.referencesOf?.(name).includes(position)) byReference.add(from);
    });
    if (access.variable) {
      // A method or an overloaded operator(), which may hand out a reference.
      const assigns = ASSIGNMENT.test(tokens.at(tokens.skip(open)));
      this.claimed.add(tokens.skip(open));
      this.reads.push({ ...access, mode: assigns ? 'update' : 'read', whole: false, opaque: true });
    }
  }

  /** `*(p + i) = x` and the like: the first variable in the brackets is taken to be written anywhere. */
  private storeThroughExpression(operator: number): void {
    const { tokens, from } = this.whole;
    let at = operator - 1;
    while (at > from && (tokens.at(at) === ']' || tokens.at(at - 1) === '.' || tokens.at(at - 1) === '->')) {
      at = tokens.at(at) === ']' ? Math.min(at, tokens.partner(at)) - 1 : at - 2;
    }
    if (tokens.at(at) !== ')') return;
    for (let name = Math.max(from, tokens.partner(at)); name < at; name++) {
      if (!tokens.isName(name) || KEYWORDS.has(tokens.words[name])) continue;
      return void this.stores.push({ ...this.begin(name), mode: 'update', whole: false, opaque: true });
    }
  }
}

export function cAccesses(expression: Expression, step: Step, procedure: Procedure): Access[] {
  return new Reader(expression, step, procedure).read();
}
