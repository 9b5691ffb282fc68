// __global__ void fill(Matrix m)  ->  void fill(Matrix &&m)   (Matrix has a destructor)
// CUDA gives a kernel an object's bytes, and runs its copy constructor and destructor only on the host.
import { type ProjectIndex, Space, type UserFunction, type UserName } from '../../cuda/project-index';
import type { Region } from '../../cuda/source-file';
import { parseDeclaration } from '../../syntax/declarations';
import { wordSet } from '../../syntax/spans';
import { NONE, type Span, type Tokens } from '../../syntax/tokens';
import { WordTable } from '../../syntax/word-table';
import type { Site } from '../file-port';

const OWNING_LIBRARY_CLASSES = wordSet('vector string shared_ptr device_vector host_vector');
const NOT_BY_VALUE = wordSet('* & && [ ( ...');

/** The names in a type, outside its template arguments; none if it is a pointer, a reference or an array. */
function namesOfValue(tokens: Tokens, { from, to }: Span): number[] {
  const names: number[] = [];
  for (let at = from; at < to && tokens.at(at) !== '='; at++) {
    if (NOT_BY_VALUE.has(tokens.at(at))) return [];
    if (tokens.at(at) === '<') at = Math.max(at, tokens.closingAngle(at));
    else if (tokens.isName(at) && tokens.at(at + 1) !== '::') names.push(at);
  }
  return names;
}

/** Which parameters of the project's kernels are objects whose copying or destruction runs code. */
export class ObjectParameters {
  private readonly classes = new Map<string, boolean>();
  private readonly positions = new Map<string, number[]>();

  constructor(private readonly index: ProjectIndex) {
    for (const [name, functions] of index.functions) {
      if (!functions.every(({ region, outline }) => index.spaceOf(region, outline) & Space.kernel)) continue;
      const [first, ...others] = functions.map((one) => this.objectsOf(one));
      if (first.length > 0 && others.every((one) => one.join() === first.join())) this.positions.set(name, first);
    }
    if (this.positions.size > 0) this.keepOnlyDirectlyLaunched();
  }

  get kernels(): Iterable<string> {
    return this.positions.keys();
  }

  of(kernel: string): readonly number[] {
    return this.positions.get(kernel) ?? [];
  }

  private objectsOf({ region, outline }: UserFunction): number[] {
    const { tokens } = region;
    return tokens.arguments(outline.parameters).flatMap((parameter, position) => {
      const type = parseDeclaration(tokens, parameter)?.specifiers ?? parameter;
      return namesOfValue(tokens, parameter).some((at) => at < type.to && this.runsCode(region, at)) ? position : [];
    });
  }

  private runsCode({ tokens }: Region, at: number): boolean {
    const name = tokens.at(at);
    const definitions = this.index.names.get(name)?.filter(({ kind }) => kind === 'type') ?? [];
    if (definitions.length === 0) return tokens.at(at - 1) === '::' && OWNING_LIBRARY_CLASSES.has(name);
    if (!this.classes.has(name)) {
      // A class may be named inside itself.
      this.classes.set(name, false);
      this.classes.set(name, this.hasOwnCode(name) || definitions.some((one) => this.holdsObject(one)));
    }
    return this.classes.get(name)!;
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
    const name = tokens.at(index);
    const parts = outline.variables
      .filter(({ scope, inClass, specifiers, declarators }) =>
        tokens.find('typedef', specifiers) === NONE
          ? inClass &&
            scope.at(-1) === name &&
            tokens.find('static', specifiers) === NONE &&
            declarators.some((one) => one.shape.from === one.name)
          : declarators.some(({ shape }) => shape.from === index),
      )
      .map(({ specifiers }) => specifiers);
    let end = index + 1;
    while (end < tokens.length && !/^[{;]$/.test(tokens.at(end))) end = tokens.skip(end);
    if (/^[:=]$/.test(tokens.at(index + 1))) parts.push({ from: index + 2, to: end });
    return parts.some((part) => namesOfValue(tokens, part).some((at) => this.runsCode(region, at)));
  }

  /** A launch through a pointer or a macro's parameter could not be told how to pass the object. */
  private keepOnlyDirectlyLaunched(): void {
    const kernels = new WordTable(
      this.index.vocabulary,
      Array.from(this.kernels, (name) => [name, name] as const),
    );
    for (const region of this.index.files.flatMap((file) => file.regions)) {
      const { tokens } = region;
      kernels.visit(tokens, region, (at, name) => {
        const next = tokens.at(at + 1) === '<' ? tokens.closingAngle(at + 1) + 1 : at + 1;
        const isQueried = tokens.at(at - 1) === '(' && tokens.at(at - 2).startsWith('cudaFunc');
        if (!tokens.at(next).startsWith('<<') && !isQueried && region.functionAt(at)?.nameIndex !== at)
          this.positions.delete(name);
      });
    }
  }
}

export function translateObjectParameters({ port, region, at }: Site): void {
  const { tokens } = region;
  const outline = region.functionAt(at);
  if (outline?.nameIndex !== at) return;
  const parameters = tokens.arguments(outline.parameters);
  for (const position of port.context.objectParameters.of(outline.name)) {
    const name = parseDeclaration(tokens, parameters[position])?.declarators[0].name;
    if (name === undefined) port.insertAfter(region, parameters[position].to - 1, ' &&', 'sycl.object-parameter');
    else port.insertBefore(region, name, '&&', 'sycl.object-parameter');
  }
}
