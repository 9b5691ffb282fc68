import type { DeviceCode } from '../../cuda/device-code';
import type { ProjectIndex } from '../../cuda/project-index';
import type { Region } from '../../cuda/source-file';
import type { Declaration } from '../../syntax/declarations';
import { spanAt, type VariableOutline } from '../../syntax/outline';
import { NONE } from '../../syntax/tokens';
import { WordTable } from '../../syntax/word-table';
import { enclosingCall } from './calls';

/** What a variable at namespace scope becomes. */
export type VariableKind = 'table' | 'constant' | 'global' | 'managed' | 'texture' | 'local';

export interface DeviceVariable {
  kind: VariableKind;
  region: Region;
  declaration: Declaration;
}

const CONST = /^(const(expr)?|__const(__)?)$/;
/** Of several qualifiers, the first here decides. */
const KINDS: Readonly<Record<string, VariableKind>> = {
  __shared__: 'local',
  __managed__: 'managed',
  __constant__: 'constant',
  __device__: 'global',
};
const QUALIFIERS = Object.keys(KINDS);

/** The project's variables that live on the device. */
export class DeviceVariables {
  readonly all: DeviceVariable[] = [];
  readonly byName = new Map<string, DeviceVariable[]>();
  /** The qualifiers, and macros that stand for nothing else. */
  readonly qualifiers = new Map(QUALIFIERS.map((word) => [word, word]));
  private readonly declarations = new Set<Declaration>();

  constructor(
    private readonly index: ProjectIndex,
    device: DeviceCode,
  ) {
    const regions = index.files.flatMap((file) => file.regions);
    for (const { macro, tokens, from } of regions) {
      const body = macro && tokens.length - from <= 3 ? tokens.words.slice(from) : [];
      const qualifier = QUALIFIERS.find((word) => body.includes(word));
      if (macro && qualifier && body.every((word) => /^(static|__\w+__)$/.test(word)))
        this.qualifiers.set(macro.name, qualifier);
    }
    for (const region of regions) for (const declaration of region.outline.variables) this.add(region, declaration);
    this.findTables(regions, device);
  }

  qualifierOf(word: string): string | undefined {
    return this.qualifiers.get(word);
  }

  /** Whether a token is among the specifiers of a device variable. */
  declares(region: Region, at: number): boolean {
    const declaration = spanAt(region.outline.variables, at);
    return !!declaration && this.declarations.has(declaration) && at < declaration.specifiers.to;
  }

  /** Whether some file refers to the variable with `extern`. */
  isShared(name: string): boolean {
    return !!this.byName
      .get(name)
      ?.some(({ region, declaration }) => region.tokens.find('extern', declaration.specifiers) !== NONE);
  }

  private add(region: Region, declaration: VariableOutline): void {
    const { tokens } = region;
    const words = tokens.slice(declaration.specifiers.from, declaration.specifiers.to);
    const qualifier = QUALIFIERS.find((one) => words.some((word) => this.qualifiers.get(word) === one));
    const isTexture =
      words.includes('texture') &&
      words.includes('<') &&
      !words.includes('typedef') &&
      !this.index.names.get('texture')?.some(({ kind }) => kind === 'type');
    if ((!qualifier && !isTexture) || declaration.inClass || words.includes('typedef')) return;
    const kind = isTexture ? 'texture' : KINDS[qualifier!];
    const variable: DeviceVariable = { kind, region, declaration };
    this.all.push(variable);
    this.declarations.add(declaration);
    for (const { name } of declaration.declarators)
      this.byName.set(tokens.at(name), [...(this.byName.get(tokens.at(name)) ?? []), variable]);
  }

  /** Finds the initialised variables that nothing can change: constant on the device, and never named by the host. */
  private findTables(regions: readonly Region[], device: DeviceCode): void {
    const specifiersOf = ({ region, declaration: { specifiers } }: DeviceVariable): string[] =>
      region.tokens.slice(specifiers.from, specifiers.to);
    const isDeclaredConst = (variable: DeviceVariable): boolean =>
      specifiersOf(variable).some((word) => CONST.test(word)) &&
      variable.declaration.declarators.every(({ shape, name }) => shape.from === name);
    const isConstant = (variable: DeviceVariable): boolean =>
      variable.declaration.declarators.every(({ initializer }) => initializer.to > initializer.from) &&
      (variable.kind === 'constant' ||
        (variable.kind === 'global' && specifiersOf(variable).some((word) => CONST.test(word))));
    const candidates = this.all.filter(isConstant);
    if (candidates.length === 0) return;
    // The host can read a variable that is constant in C++ too, wherever it does not ask for the device's copy.
    const isConstantRead = (name: string, region: Region, at: number): boolean =>
      this.byName.get(name)!.every(isDeclaredConst) &&
      !region.tokens.at(enclosingCall(region, at)?.callee ?? NONE).includes('Symbol');
    const touched = new Set<string>();
    const mentions = new WordTable<string>(this.index.vocabulary);
    for (const name of this.byName.keys()) for (const word of [name, `"${name}"`]) mentions.set(word, name);
    for (const region of regions) {
      const { tokens } = region;
      mentions.visit(tokens, region, (at, name) => {
        // The host can only pass the variable, whole, to a function.
        if (!/^[),]$/.test(tokens.at(at + 1)) || tokens.at(at - 2) === 'sizeof' || isConstantRead(name, region, at))
          return;
        if (!device.contains(region, at) && (tokens.at(at - 1) === '::' || !region.localsAt(at).resolve(at)))
          touched.add(name);
      });
    }
    for (const variable of candidates) {
      const names = variable.declaration.declarators.map(({ name }) => variable.region.tokens.at(name));
      if (!names.some((name) => touched.has(name) || this.isShared(name))) variable.kind = 'table';
    }
  }
}
