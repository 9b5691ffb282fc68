// A quick search for the functions and macros that may give something new at each call. Only those are studied.
import { addTo } from '../../../lists';
import type { FunctionOutline } from '../../syntax/outline';
import { NONE } from '../../syntax/tokens';
import { ASSIGNMENTS, rootOf, STEPS } from '../operands';
import { type ProjectIndex, Space } from '../project-index';
import type { Region, SourceFile } from '../source-file';
import {
  CHANGING_MEMBERS,
  isGeneratorVariable,
  NAMES_GENERATOR,
  RANDOM_TYPES,
  SOURCES,
  STANDARD_INPUT,
} from './library';
import { advancedOperand } from './writes';

/** In tokens. Generators, readers and counters are short; in a longer body only the library's sources count. */
export const LONGEST_STUDIED = 160;
export const DEEPEST_CALL = 3;

/** A function, or a macro if it has no outline. */
interface Candidate {
  name: string;
  region: Region;
  outline: FunctionOutline | undefined;
}

export function runsOnHost(index: ProjectIndex, region: Region, outline: FunctionOutline): boolean {
  const space = index.spaceOf(region, outline);
  return space === 0 || !!(space & Space.host);
}

/** A function that gives no value is never an argument. */
function givesValue({ tokens }: Region, { nameIndex, name }: FunctionOutline): boolean {
  return tokens.at(nameIndex - 1) !== 'void' && name !== 'main';
}

/** A class stands for its call operator. Constructors and other operators are not followed. */
function candidateName({ tokens }: Region, { name, nameIndex, scope }: FunctionOutline): string | undefined {
  const owner = scope[scope.length - 1];
  if (name === 'operator') return tokens.at(nameIndex + 1) === '(' ? owner : undefined;
  return name === owner ? undefined : name;
}

export class Suspects {
  /** The names that can be arguments, or the classes of such objects. */
  readonly values = new Set<string>();
  readonly classes = new Set<string>();
  readonly macros = new Set<string>();
  /** The suspects that one file declares and another defines, by both files. */
  readonly linkNames = new Map<SourceFile, string[]>();
  private readonly homes = new Map<string, SourceFile[]>();
  private readonly candidates: Candidate[] = [];
  /** The names that the latest round of the search found. */
  private found: string[] = [];

  constructor(private readonly index: ProjectIndex) {
    for (const file of index.files) for (const region of file.regions) this.addCandidates(region);
    for (const name of index.functions.keys())
      if (NAMES_GENERATOR.test(name))
        for (const { region, outline } of index.functions.get(name)!) this.add({ name, region, outline });
    const sources = this.marksOf(SOURCES.keys());
    let signs = [...ASSIGNMENTS, ...STEPS, '>>', ...CHANGING_MEMBERS, ...SOURCES.keys(), STANDARD_INPUT];
    signs.push(...RANDOM_TYPES, ...this.generatorVariables(), ...this.found);
    for (let depth = 0; depth < DEEPEST_CALL && signs.length > 0; depth++) {
      const marks = this.marksOf(signs);
      signs = this.found = [];
      for (const candidate of this.candidates) {
        const isLong = !!candidate.outline && candidate.outline.to - candidate.outline.from > LONGEST_STUDIED;
        if ((!isLong || depth === 0) && this.showsSign(candidate, isLong ? sources : marks)) this.add(candidate);
      }
    }
  }

  /** Whether the token calls a suspect. */
  isCalledAt({ tokens, file }: Region, at: number): boolean {
    const [name, next] = [tokens.at(at), tokens.at(at + 1)];
    if (next !== '(' && next !== '<' && !this.macros.has(name)) return false;
    return !!this.homes.get(name)?.some((home) => this.index.sharesUnit(home, file));
  }

  /** All overloads must change something for a call to count, so the first of each run stands for the others. */
  private addCandidates(region: Region): void {
    const { macro, tokens, from, to } = region;
    if (macro && to - from > 1 && !tokens.has(';'))
      this.candidates.push({ name: macro.name, region, outline: undefined });
    let last: FunctionOutline | undefined;
    for (const outline of region.outline.functions) {
      const name = candidateName(region, outline);
      if (name === undefined) continue;
      if (isGeneratorVariable(region, outline)) this.add({ name, region, outline });
      if (outline.body === NONE || (outline.name === last?.name && outline.scope === last.scope)) continue;
      last = outline;
      const isWanted = outline.to - outline.from <= LONGEST_STUDIED || givesValue(region, outline);
      if (isWanted && runsOnHost(this.index, region, outline)) this.candidates.push({ name, region, outline });
    }
  }

  private add({ name, region, outline }: Candidate): void {
    const { file } = region;
    if (!outline) this.macros.add(name);
    if (outline?.name === 'operator') this.classes.add(name);
    else if (!outline || givesValue(region, outline)) this.values.add(name);
    if (this.homes.get(name)?.includes(file)) return;
    addTo(this.homes, name, file);
    this.found.push(name);
    if (outline && !outline.inClass && outline.body !== NONE && name !== 'main')
      this.linkDeclarations(name, outline, file);
  }

  /** A prototype means the definition that is compiled with it, if there is one, and else any. */
  private linkDeclarations(name: string, { scope }: FunctionOutline, file: SourceFile): void {
    const { index } = this;
    const namesakes = (index.functions.get(name) ?? []).filter(({ outline }) => outline.scope.at(-1) === scope.at(-1));
    for (const {
      region: { file: declaring },
      outline,
    } of namesakes) {
      if (outline.body !== NONE || declaring === file) continue;
      const hasOwn = namesakes.some(
        (other) => other.outline.body !== NONE && index.sharesUnit(declaring, other.region.file),
      );
      if (hasOwn && !index.sharesUnit(declaring, file)) continue;
      addTo(this.homes, name, declaring);
      for (const one of [file, declaring]) addTo(this.linkNames, one, `${name} ${declaring.path}`);
    }
  }

  private showsSign(candidate: Candidate, marks: Uint8Array): boolean {
    const { region, outline } = candidate;
    const { tokens } = region;
    const to = outline ? outline.to : region.to;
    for (let at = outline ? outline.body : region.from; (at = tokens.nextMarked(marks, at, to)) < to; at++) {
      if (!tokens.isName(at) ? this.mayAdvanceState(candidate, at) : this.isSign(region, at)) return true;
    }
    return false;
  }

  private isSign(region: Region, at: number): boolean {
    const name = region.tokens.at(at);
    return !this.homes.has(name) || SOURCES.has(name) || CHANGING_MEMBERS.has(name) || this.isCalledAt(region, at);
  }

  /** Whether the operator at `at` advances a variable that could outlast the call. */
  private mayAdvanceState({ region, outline }: Candidate, at: number): boolean {
    const { tokens } = region;
    const operand = advancedOperand(region, at, outline ? outline.body : region.from);
    const root = operand ? rootOf(tokens, operand) : NONE;
    if (root === NONE || !outline) return root !== NONE && tokens.at(at) !== '>>';
    const first = tokens.indexOf(tokens.at(root), outline.parameters, root + 1);
    const before = tokens.at(first - 1);
    if (first < outline.body) return before === '&' || before === '*' || tokens.at(first + 1) === '[';
    const isDeclared = tokens.isName(first - 1) && before !== 'return';
    return isDeclared ? tokens.indexOf('static', outline.body, first) !== NONE : this.index.names.has(tokens.at(root));
  }

  private marksOf(words: Iterable<string>): Uint8Array {
    const { vocabulary } = this.index;
    const marks = new Uint8Array(vocabulary.words.length);
    for (const word of words) marks[vocabulary.find(word)] = 1;
    return marks;
  }

  private generatorVariables(): string[] {
    const types = this.marksOf(RANDOM_TYPES);
    const names: string[] = [];
    for (const { code } of this.index.files)
      for (const { specifiers, declarators } of code.outline.variables)
        if (code.tokens.nextMarked(types, specifiers.from, specifiers.to) < specifiers.to)
          for (const { name } of declarators) names.push(code.tokens.at(name));
    return names;
  }
}
