// __global__ void fill(Matrix m)                  ->  void fill(Matrix &&m)   (Matrix has a destructor)
// template <class F> __global__ void apply(F f)  ->  template <class F> void apply(F &&f)   (F may be such a class)
// CUDA gives a kernel an object's bytes, and runs its copy constructor and destructor only on the host.
import type { DeviceCode } from '../../cuda/device-code';
import { afterTemplateArguments } from '../../cuda/operands';
import { type ProjectIndex, Space, type UserFunction } from '../../cuda/project-index';
import type { Region, SourceFile } from '../../cuda/source-file';
import { parseDeclaration } from '../../syntax/declarations';
import type { FunctionOutline } from '../../syntax/outline';
import { NONE, type Span, type Tokens } from '../../syntax/tokens';
import { WordTable } from '../../syntax/word-table';
import type { Site } from '../file-port';
import { isHandedToMacro } from './kernel-names';
import { namesOfValue, ObjectTypes } from './object-types';

export function parametersOf({ region, outline }: UserFunction): Span[] {
  return region.tokens.arguments(outline.parameters);
}

/** A parameter or a template parameter, without its default. */
export function withoutDefault(tokens: Tokens, parameter: Span): Span {
  const equals = tokens.find('=', parameter);
  return equals === NONE ? parameter : { from: parameter.from, to: equals };
}

export function isReference(tokens: Tokens, parameter: Span): boolean {
  return tokens.find('&', withoutDefault(tokens, parameter)) !== NONE;
}

export function takesReference(kernel: UserFunction): boolean {
  return parametersOf(kernel).some((parameter) => isReference(kernel.region.tokens, parameter));
}

function isTemplate({ region, outline }: UserFunction): boolean {
  return region.tokens.find('template', { from: outline.from, to: outline.nameIndex }) !== NONE;
}

/** Where a parameter's `...` or name stands, or its end if it has neither. */
function typeEnd(tokens: Tokens, parameter: Span): number {
  const pack = tokens.find('...', parameter);
  return pack !== NONE ? pack : (parseDeclaration(tokens, parameter)?.declarators[0].name ?? parameter.to);
}

/** Which of the project's kernels take references, or objects whose copying or destruction runs code. */
export class KernelParameters {
  readonly withReferences: UserFunction[] = [];
  readonly withObjects = new Set<string>();
  private readonly objectPositions = new Map<FunctionOutline, number[]>();
  private readonly types: ObjectTypes;

  constructor(
    private readonly index: ProjectIndex,
    device: DeviceCode,
  ) {
    this.types = new ObjectTypes(index, device);
    for (const functions of index.functions.values()) {
      const kernels = functions.filter(({ region, outline }) => index.spaceOf(region, outline) & Space.kernel);
      if (kernels.length === 0) continue;
      this.withReferences.push(...kernels.filter(takesReference));
      if (kernels.length === functions.length) for (const kernel of kernels) this.findObjects(kernel, kernels);
    }
    if (this.withObjects.size > 0) this.leaveOutPointedTo();
  }

  objectsOf(kernel: FunctionOutline): readonly number[] {
    return (this.withObjects.has(kernel.name) && this.objectPositions.get(kernel)) || [];
  }

  /** Whether a launch in this file, of a kernel that it does not name, may have to pass references or objects. */
  areIndirectIn(file: SourceFile): boolean {
    return (
      this.withReferences.some(({ region }) => this.index.sharesUnit(region.file, file)) ||
      [...this.withObjects].some((name) => this.index.visibleFunctions(name, file).length > 0)
    );
  }

  /** A template's prototypes, specialisations and instantiations must go on matching, so they change alike. */
  private findObjects(kernel: UserFunction, namesakes: UserFunction[]): void {
    const positions = this.objectsAmongParameters(kernel);
    if (positions.length === 0) return;
    const count = parametersOf(kernel).length;
    const isAlike = (one: UserFunction): boolean =>
      one === kernel || (isTemplate(kernel) && isTemplate(one) && parametersOf(one).length === count);
    for (const one of namesakes.filter(isAlike))
      this.objectPositions.set(one.outline, [...positions, ...(this.objectPositions.get(one.outline) ?? [])]);
    this.withObjects.add(kernel.outline.name);
  }

  private objectsAmongParameters(kernel: UserFunction): number[] {
    const { region, outline } = kernel;
    const { tokens } = region;
    const openTypes = outline.templateParameters?.map((one) => tokens.at(withoutDefault(tokens, one).to - 1));
    const mayRunCode = (at: number): boolean =>
      openTypes?.includes(tokens.at(at)) ? this.types.mayReachKernelsOf(region.file) : this.types.runsCode(region, at);
    return parametersOf(kernel).flatMap((parameter, position) => {
      const names = namesOfValue(tokens, parameter);
      const end = names.length > 0 ? typeEnd(tokens, parameter) : NONE;
      return names.some((at) => at < end && mayRunCode(at)) ? position : [];
    });
  }

  /** A kernel whose address is taken must keep the type that its pointers have. */
  private leaveOutPointedTo(): void {
    const kernels = new WordTable(
      this.index.vocabulary,
      Array.from(this.withObjects, (name) => [name, name] as const),
    );
    for (const region of this.index.files.flatMap((file) => file.regions))
      kernels.visit(region.tokens, region, (at, name) => {
        if (this.isAddress(region, at)) this.withObjects.delete(name);
      });
  }

  private isAddress(region: Region, at: number): boolean {
    const { tokens } = region;
    const isLaunched = tokens.at(afterTemplateArguments(tokens, at)).startsWith('<<');
    const isQueried = tokens.at(at - 1) === '(' && tokens.at(at - 2).startsWith('cudaFunc');
    const isDeclared = region.functionAt(at)?.nameIndex === at;
    return !isLaunched && !isQueried && !isDeclared && !isHandedToMacro(this.index, region, at);
  }
}

export function translateObjectParameters({ port, region, at }: Site): void {
  const { tokens } = region;
  const outline = region.functionAt(at);
  if (outline?.nameIndex !== at) return;
  const positions = port.context.kernelParameters.objectsOf(outline);
  parametersOf({ region, outline }).forEach((parameter, position) => {
    if (!positions.includes(position) || isReference(tokens, parameter)) return;
    const end = typeEnd(tokens, parameter);
    if (tokens.start(end) > tokens.end(end - 1) && end < parameter.to)
      port.insertBefore(region, end, '&&', 'sycl.object-parameter');
    else port.insertAfter(region, end - 1, ' &&', 'sycl.object-parameter');
  });
}
