import type { DeviceCode } from '../../cuda/device-code';
import { type ProjectIndex, Space, type UserName } from '../../cuda/project-index';
import { compiledWith, type Region, type SourceFile } from '../../cuda/source-file';
import type { VariableOutline } from '../../syntax/outline';
import { wordSet } from '../../syntax/spans';
import { NONE, type Span, type Tokens } from '../../syntax/tokens';

const OWNING_LIBRARY_CLASSES = wordSet('vector string shared_ptr device_vector host_vector');
const NOT_BY_VALUE = wordSet('* & && [ (');

/** The names in a type, outside its template arguments; none if it is a pointer, a reference or an array. */
export function namesOfValue(tokens: Tokens, { from, to }: Span): number[] {
  const names: number[] = [];
  for (let at = from; at < to && tokens.at(at) !== '='; at++) {
    if (NOT_BY_VALUE.has(tokens.at(at))) return [];
    if (tokens.at(at) === '<') at = Math.max(at, tokens.closingAngle(at));
    else if (tokens.isName(at) && tokens.at(at + 1) !== '::') names.push(at);
  }
  return names;
}

function dataMembers({ tokens, outline }: Region, name: string): VariableOutline[] {
  return outline.variables.filter(
    ({ scope, inClass, specifiers }) =>
      inClass &&
      scope.at(-1) === name &&
      tokens.find('static', specifiers) === NONE &&
      tokens.find('typedef', specifiers) === NONE,
  );
}

/** The names of the bases of the class that is named at `at`, or of what a `using` there stands for. */
function baseNames(tokens: Tokens, at: number): number[] {
  if (!/^[:=]$/.test(tokens.at(at + 1))) return [];
  let end = at + 1;
  while (end < tokens.length && !/^[{;]$/.test(tokens.at(end))) end = tokens.skip(end);
  return namesOfValue(tokens, { from: at + 2, to: end });
}

/** Which types run code when an object of theirs is copied or destroyed. */
export class ObjectTypes {
  private readonly classes = new Map<string, boolean>();
  private readonly files = new Map<SourceFile, boolean>();

  constructor(
    private readonly index: ProjectIndex,
    private readonly device: DeviceCode,
  ) {}

  runsCode({ tokens }: Region, at: number): boolean {
    const name = tokens.at(at);
    const definitions = this.definitionsOf(name);
    if (definitions.length === 0) return tokens.at(at - 1) === '::' && OWNING_LIBRARY_CLASSES.has(name);
    if (!this.classes.has(name)) {
      // A class may be named inside itself.
      this.classes.set(name, false);
      this.classes.set(name, this.hasOwnCode(name) || definitions.some((one) => this.holdsObject(one)));
    }
    return this.classes.get(name)!;
  }

  /** Whether a template parameter of a kernel in this file could stand for such a type. */
  mayReachKernelsOf(file: SourceFile): boolean {
    return [...compiledWith([file])].some((one) => this.declaresOneForDevice(one));
  }

  private declaresOneForDevice(file: SourceFile): boolean {
    if (!this.files.has(file)) {
      const { code } = file;
      const isOne = (at: number): boolean => !code.isDead(at) && this.runsCode(code, at) && this.servesDevice(code, at);
      this.files.set(
        file,
        code.outline.types.some(({ nameIndex }) => isOne(nameIndex)),
      );
    }
    return this.files.get(file)!;
  }

  /** Whether device code has a use for the class: it has a device function, or a member that is read there. */
  private servesDevice(region: Region, at: number, seen = new Set<string>()): boolean {
    const { tokens, outline } = region;
    const name = tokens.at(at);
    if (seen.size === seen.add(name).size) return false;
    return (
      outline.functions.some((one) => one.scope.at(-1) === name && this.index.spaceOf(region, one) & Space.device) ||
      dataMembers(region, name).some(({ declarators }) =>
        declarators.some((member) => this.isMemberOnDevice(tokens.at(member.name), region.file)),
      ) ||
      baseNames(tokens, at).some((base) =>
        this.definitionsOf(tokens.at(base)).some((one) => this.servesDevice(one.region, one.index, seen)),
      )
    );
  }

  private isMemberOnDevice(member: string, home: SourceFile): boolean {
    return this.device
      .bodiesMentioning(member)
      .some(
        ({ region: { tokens, file }, from, to }) =>
          this.index.sharesUnit(file, home) &&
          tokens.placesOf(member, from, to).some((at) => tokens.at(at - 1) === '.'),
      );
  }

  private definitionsOf(name: string): UserName[] {
    return this.index.names.get(name)?.filter(({ kind }) => kind === 'type') ?? [];
  }

  private hasOwnCode(name: string): boolean {
    return !!this.index.functions.get(name)?.some(({ region: { tokens }, outline }) => {
      const { nameIndex, parameters, body, to } = outline;
      if (tokens.at(nameIndex - 1) === '~') return body === NONE ? tokens.at(to - 3) !== '=' : to > body + 2;
      const [only, more] = tokens.arguments(parameters);
      const copies = only && !more && tokens.find(name, only) !== NONE && tokens.find('&', only) !== NONE;
      return copies && tokens.at(to - 3) !== '=';
    });
  }

  /** By a base class, a member, or as what a `typedef` or `using` stands for. */
  private holdsObject({ region, index }: UserName): boolean {
    const { tokens, outline } = region;
    const values = dataMembers(region, tokens.at(index)).filter(({ declarators }) =>
      declarators.some(({ shape, name }) => shape.from === name),
    );
    const typedefs = outline.variables.filter(({ declarators }) =>
      declarators.some(({ shape }) => shape.from === index),
    );
    return [...values, ...typedefs]
      .flatMap(({ specifiers }) => namesOfValue(tokens, specifiers))
      .concat(baseNames(tokens, index))
      .some((at) => this.runsCode(region, at));
  }
}
