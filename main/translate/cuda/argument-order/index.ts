// p = make_float2(rand(), rand());  ->  const auto draw_1 = rand();
//                                       const auto draw_2 = rand();
//                                       p = make_float2(draw_2, draw_1);
// while (f(a[i++], b[i]))           ->  while (({ const auto value_1 = i; const auto value_2 = i++; f(a[value_2], b[value_1]); }))
// GCC, which compiles nvcc's host code, evaluates arguments from the last, and Clang from the first.
import { addTo } from '../../../lists';
import type { EditList } from '../../edits';
import { NONE, type Span } from '../../syntax/tokens';
import { type DeviceCode, isInDeviceFunction } from '../device-code';
import { afterTemplateArguments, opensArguments, operandStart, rootOf, steppedOperand, STEPS } from '../operands';
import type { ProjectIndex } from '../project-index';
import { reachable, type Region, type SourceFile } from '../source-file';
import { Effects } from './effects';
import { makesGenerator, RANDOM_TYPES, SOURCES } from './library';
import { Plan } from './plan';
import { Steps } from './steps';
import { MoveWriter } from './write';

/** What a translator lends for one file. */
export interface OrderedFile {
  edits: EditList;
  stopBuild(region: Region, at: number): void;
}

type WordRule = (region: Region, at: number) => void;

/** Bounds the search for the calls around a token. */
const LONGEST_CALL = 400;

/** The `(` of the outermost call with several arguments that holds a token, within its statement; or NONE. */
function outermostCall(region: Region, inside: number): number {
  const { tokens } = region;
  let call = NONE;
  for (let at = inside, steps = 0; at < region.to && steps < LONGEST_CALL; at = tokens.skip(at), steps++) {
    const word = tokens.at(at);
    if (word === ';' || (word === '{' && tokens.at(at - 1) === ')')) break;
    if (word !== ')') continue;
    const open = tokens.partner(at);
    if (tokens.at(open - 1) === 'for') break;
    if (open !== NONE && opensArguments(region, open) && tokens.find(',', tokens.inside(open)) !== NONE) call = open;
  }
  return call;
}

/** Finds the calls whose arguments depend on their order, and keeps GCC's. */
export class ArgumentOrder {
  private readonly effects: Effects;
  private readonly seen = new Map<Region, Set<number>>();
  private readonly calls = new Map<Region, Span[]>();

  /** `deviceCode` is asked for only if a macro needs order. */
  constructor(
    private readonly index: ProjectIndex,
    private readonly deviceCode: () => DeviceCode,
  ) {
    this.effects = new Effects(index);
  }

  get linkNames(): ReadonlyMap<SourceFile, string[]> {
    return this.effects.suspects.linkNames;
  }

  /** The words at which a side effect can start, for a translator's own pass over the tokens. */
  rules(): Map<string, WordRule> {
    const { suspects } = this.effects;
    const rules = new Map<string, WordRule>();
    const add = (words: Iterable<string>, rule: WordRule): void => {
      for (const word of words) rules.set(word, rule);
    };
    add(suspects.values, (region, at) => suspects.isCalledAt(region, at) && this.lookAtCall(region, at));
    add(SOURCES.keys(), (region, at) => this.lookAtCall(region, at));
    add(STEPS, (region, at) => this.lookAtCount(region, at));
    add([...suspects.classes, ...RANDOM_TYPES, 'auto'], (region, at) => this.lookAtCallsOfVariable(region, at));
    return rules;
  }

  /** To be called once the names are translated. */
  rewrite(rule: string, fileOf: (file: SourceFile) => OrderedFile | undefined): void {
    const writers = new Map<SourceFile, MoveWriter>();
    for (const [region, calls] of this.calls) {
      const out = fileOf(region.file);
      if (!out || (region.macro && this.deviceCode().contains(region, region.from))) continue;
      if (!writers.has(region.file))
        writers.set(region.file, new MoveWriter(this.effects.callees, region.file, out.edits, rule));
      const planned = new Set<number>();
      for (const call of calls.sort((one, other) => one.from - other.from)) {
        const { whole, moves, failures } = new Plan(this.effects, region, call);
        if (planned.size === planned.add(whole.from).size) continue;
        for (const move of moves) writers.get(region.file)!.write(region, move);
        for (const at of failures) out.stopBuild(region, at);
      }
    }
  }

  private lookAtCall(region: Region, at: number): void {
    const call = outermostCall(region, at);
    if (call !== NONE && !this.seen.get(region)?.has(call) && this.effects.changedBy(region, at).length > 0)
      this.lookAround(region, at, call);
  }

  private lookAtCount(region: Region, at: number): void {
    const { tokens } = region;
    const call = outermostCall(region, at);
    const root = call === NONE ? NONE : rootOf(tokens, steppedOperand(region, at));
    if (root !== NONE && tokens.placesOf(tokens.at(root), call, tokens.partner(call)).length > 1)
      this.lookAround(region, at, call);
  }

  /** A generator, functor or lambda is found by its type. */
  private lookAtCallsOfVariable(home: Region, type: number): void {
    const { tokens } = home;
    let name = afterTemplateArguments(tokens, type);
    if (tokens.at(name) === '&') name++;
    const isOtherAuto = tokens.at(type) === 'auto' && tokens.at(name + 2) !== '[' && !makesGenerator(tokens, name + 1);
    if (!tokens.isName(name) || isOtherAuto) return;
    const holder = home.functionAt(name);
    const owner = holder?.nameIndex === name ? undefined : holder;
    const regions =
      owner || home.macro ? [home] : [...reachable([home.file], 'includedBy')].flatMap((one) => one.regions);
    const mayHaveOthers = tokens.at(tokens.skip(name + Number(/^[({]$/.test(tokens.at(name + 1))))) === ',';
    const declarators = mayHaveOthers
      ? this.effects.callees.variableAt(home, name)?.declaration.declarators
      : undefined;
    for (const declared of declarators?.map((one) => one.name) ?? [name])
      for (const region of regions)
        for (const at of region.tokens.placesOf(tokens.at(declared), owner ? name : region.from, owner?.to))
          if (region.tokens.at(at + 1) === '(') this.lookAtCall(region, at);
  }

  private lookAround(region: Region, at: number, open: number): void {
    let seen = this.seen.get(region);
    if (!seen) this.seen.set(region, (seen = new Set()));
    if (seen.size === seen.add(open).size || region.isDead(at) || isInDeviceFunction(this.index, region, at)) return;
    const call = { from: operandStart(region, open - 1), to: region.tokens.skip(open) };
    if (new Steps(this.effects, region, call).needOrder) addTo(this.calls, region, call);
  }
}
