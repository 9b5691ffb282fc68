import { BUILT_IN_TYPES } from '../syntax/declarations';
import { type Expression, splitAt, wordSet } from '../syntax/spans';
import type { Variable } from '../syntax/variables';
import { insideOf, wordsOf } from './expressions';
import { joined } from './lists';
import { type Access, accessAt, type Step } from './model';

/** What the names in a function's expressions mean. */
export interface CNames {
  /** For a statement that has been read, so that the declarations round it are known. */
  variableAt(name: string, step: Step): Variable | undefined;
  member(owner: Variable | undefined, name: string): Variable | undefined;
  isFormula(name: string): boolean;
  /** The positions at which any C++ function or method of this name takes a reference that it may write through. */
  referencesOf(name: string): readonly number[];
}

const KEYWORDS = new Set([
  ...BUILT_IN_TYPES,
  ...wordSet('return break continue goto case default else const struct new delete true false nullptr NULL try catch'),
]);
const CASTS = wordSet('static_cast reinterpret_cast const_cast');
const ASSIGNMENTS = wordSet('= += -= *= /= %= &= |= ^= <<= >>=');
const isStep = (word: string): boolean => word === '++' || word === '--';

/** Reads the variables that one C or C++ expression mentions. */
class Reader {
  private readonly reads: Access[] = [];
  private readonly stores: Access[] = [];
  /** The assignment operators whose target has been found. */
  private readonly claimed: number[] = [];
  /** Where the arguments start that a callee may write through. */
  private readonly byReference: number[] = [];

  constructor(
    private readonly whole: Expression,
    private readonly step: Step,
    private readonly names: CNames,
  ) {}

  read(): readonly Access[] {
    const { tokens, from, to } = this.whole;
    for (let at = from; at < to; at++) {
      const word = tokens.at(at);
      if (!tokens.isName(at)) {
        if (ASSIGNMENTS.has(word) && !this.claimed.includes(at)) this.storeThroughExpression(at);
      } else if (word === 'sizeof' || word === 'decltype') {
        at = tokens.skip(at + 1) - 1;
      } else if (CASTS.has(word)) {
        at = Math.max(at, tokens.closingAngle(at + 1));
      } else if (!KEYWORDS.has(word) && tokens.at(at + 1) !== '::') {
        const before = tokens.at(at - 1);
        const isOwnMember = before === '->' && tokens.at(at - 2) === 'this';
        if (word === 'this' || (!isOwnMember && (before === '.' || before === '->'))) continue;
        this.chain(at, isOwnMember ? at - 2 : at);
      }
    }
    return joined(this.reads, this.stores);
  }

  private begin(at: number): Access {
    const { tokens } = this.whole;
    return accessAt(tokens, at, this.names.variableAt(tokens.at(at), this.step), this.step);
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
  private chain(name: number, start: number): void {
    const { tokens, to } = this.whole;
    const access = this.begin(name);
    let first = start;
    let at = name + 1;
    while (at < to) {
      const word = tokens.at(at);
      if (word === '[') {
        if (access.subscripts.length === 0 && access.path !== access.name)
          access.member = tokens.text({ from: first, to: at });
        access.subscripts = joined(access.subscripts, [insideOf(tokens, at)]);
        at = tokens.skip(at);
      } else if ((word === '.' || word === '->') && tokens.isName(at + 1)) {
        access.path += `.${tokens.at(at + 1)}`;
        access.leaf = this.names.member(access.leaf, tokens.at(at + 1));
        at += 2;
      } else if (word === '(') {
        return this.call(access, at);
      } else if (word === ')' && tokens.partner(at) === first - 1 && this.isUnary(first - 1)) {
        first--;
        at++;
        continue;
      } else if (
        word === ')' &&
        tokens.at(first - 1) === '*' &&
        tokens.partner(at) === first - 2 &&
        this.isUnary(first - 2)
      ) {
        first -= 2;
        at++;
        access.opaque = true;
      } else break;
      access.whole = false;
    }
    const before = first > this.whole.from ? tokens.at(first - 1) : '';
    const after = at < to ? tokens.at(at) : '';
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
    if ((before === '&' && this.isUnary(first - 1)) || this.byReference.includes(first)) {
      this.stores.push({ ...access, mode: 'maybe', opaque: before === '&' && !access.whole });
    } else this.finish(access, before, at, first);
  }

  private finish(access: Access, before: string, at: number, first: number): void {
    const { tokens, from, to } = this.whole;
    const after = at < to ? tokens.at(at) : '';
    const assigns = ASSIGNMENTS.has(after);
    if (!assigns && !isStep(after) && !isStep(before)) return void this.reads.push(access);
    this.claimed.push(at);
    const always = first === from || !/[?&|]/.test(wordsOf({ tokens, from, to: first }).join(''));
    access.mode = after !== '=' ? 'update' : always ? 'write' : 'maybe';
    if (after === '=') access.value = splitAt(',', tokens, { from: at + 1, to })[0];
    this.stores.push(access);
  }

  private call(access: Access, open: number): void {
    const { tokens } = this.whole;
    const name = tokens.at(open - 1);
    if (access.path === name && this.names.isFormula(name)) return;
    const owner = access.variable && { ...access };
    access.mode = 'call';
    access.name = name;
    access.variable = undefined;
    access.arguments = splitAt(',', tokens, tokens.inside(open));
    this.reads.push(access);
    const references = this.names.referencesOf(name);
    access.arguments.forEach(({ from }, position) => {
      if (name === 'swap' || references.includes(position)) this.byReference.push(from);
    });
    if (owner) {
      // A method or an overloaded operator(), which may hand out a reference.
      const assigns = ASSIGNMENTS.has(tokens.at(tokens.skip(open)));
      this.claimed.push(tokens.skip(open));
      this.reads.push({ ...owner, mode: assigns ? 'update' : 'read', whole: false, opaque: true });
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
      if (!tokens.isName(name) || KEYWORDS.has(tokens.at(name))) continue;
      return void this.stores.push({ ...this.begin(name), mode: 'update', whole: false, opaque: true });
    }
  }
}

export function cAccesses(expression: Expression, step: Step, names: CNames): readonly Access[] {
  return new Reader(expression, step, names).read();
}
