// What a call changes that outlasts it. Variables are told apart by name alone.
import { NONE } from '../../syntax/tokens';
import { WordTable } from '../../syntax/word-table';
import {
  afterTemplateArguments,
  ASSIGNMENTS,
  isMemberName,
  nameEndingAt,
  operandStart,
  rootOf,
  STEPS,
} from '../operands';
import type { ProjectIndex } from '../project-index';
import type { Region } from '../source-file';
import { type Body, Callees } from './callees';
import { CHANGING_MEMBERS, INPUT, SOURCES, STANDARD_INPUT } from './library';
import { DEEPEST_CALL, LONGEST_STUDIED, Suspects } from './suspects';
import { advancedOperand } from './writes';

/** To a body, a number is a parameter's position; to its caller, it is the token of a variable. A string is a name. */
type Change = string | number;

/** Stands ahead of a member of the object that a function is called on. */
const OWN = 'this->';

export class Effects {
  readonly callees: Callees;
  readonly suspects: Suspects;
  /** By the depth of calls that is left, so that no answer depends on which was asked first. */
  private readonly known = Array.from({ length: DEEPEST_CALL + 1 }, () => new Map<readonly Body[], Change[]>());
  private signs?: WordTable<string>;

  constructor(private readonly index: ProjectIndex) {
    this.callees = new Callees(index);
    this.suspects = new Suspects(index);
  }

  /** The variables and library states that the call or macro named at `at` changes. */
  changedBy(region: Region, at: number): string[] {
    return this.changesOfCall(region, at, DEEPEST_CALL).map((one) =>
      typeof one === 'number' ? region.tokens.at(one) : one.replace(OWN, ''),
    );
  }

  private changesOfCall(region: Region, at: number, depth: number): Change[] {
    const { tokens } = region;
    const callee = this.callees.at(region, at);
    const objectOf = (): number => rootOf(tokens, { from: operandStart(region, at), to: at + 1 });
    if (!callee)
      return isMemberName(tokens, at) && CHANGING_MEMBERS.has(tokens.at(at))
        ? [objectOf()].filter((one) => one !== NONE)
        : [];
    const changes = callee.state ? [callee.state] : [];
    if (depth === 0 || !(callee.isVariable || this.suspects.isCalledAt(region, at))) return changes;
    const hasObject = callee.isVariable || isMemberName(tokens, at);
    const forCaller = (change: Change): Change => {
      if (typeof change === 'string') return hasObject && change.startsWith(OWN) ? objectOf() : change;
      const argument = tokens.arguments(afterTemplateArguments(tokens, at))[change];
      return argument ? rootOf(tokens, argument) : NONE;
    };
    return [...changes, ...this.changesOfBodies(callee.bodies, depth).map(forCaller)].filter((one) => one !== NONE);
  }

  private changesOfBodies(bodies: readonly Body[], depth: number): Change[] {
    let changes = this.known[depth].get(bodies);
    if (!changes) {
      const found = new Set<Change>();
      // Where overloads differ, the name is that of an accessor more often than of a generator.
      const isEachChanging = bodies.every((body) => {
        const own = new Set<Change>();
        this.addChanges(body, depth, own);
        own.delete(NONE);
        for (const change of own) found.add(change);
        return own.size > 0 || body.parameters === NONE;
      });
      this.known[depth].set(bodies, (changes = isEachChanging ? [...found] : []));
    }
    return changes;
  }

  private addChanges(body: Body, depth: number, found: Set<Change>): void {
    const { region } = body;
    const { tokens } = region;
    if (body.to - body.from > LONGEST_STUDIED) {
      for (const [name, state] of SOURCES) if (tokens.indexOf(name, body.from, body.to) !== NONE) found.add(state);
      return;
    }
    const call = (name: number): void => {
      for (const change of name === NONE ? [] : this.changesOfCall(region, name, depth - 1))
        found.add(typeof change === 'string' ? change : this.outlasting(body, change, true));
    };
    const from = body.parameters === NONE ? body.from : tokens.skip(body.parameters);
    (this.signs ??= this.signsOfChange()).visit(tokens, { from, to: body.to }, (at, word) => {
      if (word === '(') call(nameEndingAt(region, at - 1));
      else if (word === STANDARD_INPUT) found.add(INPUT);
      else if (tokens.isName(at)) call(at);
      else {
        const operand = advancedOperand(region, at, from);
        const root = operand ? rootOf(tokens, operand) : NONE;
        if (root !== NONE && (word !== '>>' || this.isStream(region, root)))
          found.add(this.outlasting(body, root, operand!.to - operand!.from > 1));
      }
    });
  }

  private isStream(region: Region, at: number): boolean {
    const variable = region.tokens.isName(at) && this.callees.variableAt(region, at);
    return !!variable && variable.tokens.text(variable.declaration.specifiers).includes('stream');
  }

  /** What a caller sees of a write to the variable at `at`, or to what it points at; NONE if nothing. */
  private outlasting({ region, from, parameters }: Body, at: number, isIndirect: boolean): Change {
    const { tokens } = region;
    const name = tokens.at(at);
    if (region.macro?.parameters?.includes(name)) return region.macro.parameters.indexOf(name);
    const local = isMemberName(tokens, at) ? undefined : region.localsAt(at).resolve(at);
    if (!local) {
      const variables = this.index.distinctNames(name, region.file).filter(({ kind }) => kind === 'variable');
      const isMember = variables.some(({ inClass }) => inClass) && !!region.functionAt(at)?.scope.length;
      return isMember ? OWN + name : variables.length > 0 ? name : NONE;
    }
    const { declaration, declarator } = local;
    if (declarator.name === at) return NONE;
    // A lambda's captures are declared ahead of it.
    if (declarator.name < from || tokens.find('static', declaration.specifiers) !== NONE) return name;
    const shape = tokens.text(declarator.shape);
    if (!local.isParameter || !(shape.includes('&') || (isIndirect && /[*[]/.test(shape)))) return NONE;
    return tokens.arguments(parameters).findIndex((one) => one.from === declaration.from);
  }

  /** The words at which a body may change something. A macro without parameters runs code with no `(` after it. */
  private signsOfChange(): WordTable<string> {
    const words = [...ASSIGNMENTS, ...STEPS, '>>', '(', STANDARD_INPUT, ...this.suspects.macros];
    return new WordTable(
      this.index.vocabulary,
      words.map((word) => [word, word]),
    );
  }
}
