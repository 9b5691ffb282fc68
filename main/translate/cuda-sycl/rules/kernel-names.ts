// What a kernel's name stands for at the places that use it.
import { afterTemplateArguments } from '../../cuda/operands';
import { type ProjectIndex, Space, type UserFunction } from '../../cuda/project-index';
import type { Region } from '../../cuda/source-file';
import { NONE, type Span, type Tokens } from '../../syntax/tokens';
import type { Site } from '../file-port';
import { enclosingCall, nameStart } from './calls';

export function kernelsNamed({ port, region }: Site, at: number): UserFunction[] {
  const { index } = port.context;
  if (region.macro?.parameters?.includes(region.tokens.at(at)) || region.tokens.at(at - 1) === '##') return [];
  return index
    .visibleFunctions(region.tokens.at(at), region.file)
    .filter((one) => index.spaceOf(one.region, one.outline) & Space.kernel);
}

export function templateArgumentsOf(tokens: Tokens, name: number): Span[] {
  return tokens.split({ from: name + 2, to: afterTemplateArguments(tokens, name) - 1 });
}

/** Whether the kernels of one name, given so many template arguments, are exactly one function. */
export function isOneFunction({ port, region }: Site, kernels: UserFunction[], templateArguments: number): boolean {
  if (
    kernels.length === 0 ||
    kernels.length !== port.context.index.visibleNames(kernels[0].outline.name, region.file).length
  )
    return false;
  const shapes = kernels.map(({ region: { tokens }, outline }) => tokens.arguments(outline.parameters).length);
  if (new Set(shapes).size > 1 || kernels.filter(({ outline }) => outline.body !== NONE).length > 1) return false;
  if (kernels.length > 1 && kernels.every(({ outline }) => outline.body === NONE)) return false;
  return kernels.every(({ region: { tokens }, outline: { parameters, templateParameters, from } }) => {
    const hasPack = tokens.find('...', { from, to: parameters }) !== NONE;
    return (
      !hasPack &&
      tokens.find('=', tokens.inside(parameters)) === NONE &&
      (templateParameters?.length ?? 0) === templateArguments
    );
  });
}

/** The definitions of the macro that a name is a whole argument of, each with its parameter for that argument. */
export function macrosGiven(index: ProjectIndex, region: Region, name: number): [Region, string | undefined][] {
  const { tokens } = region;
  const isParenthesised = tokens.at(name - 1) === '(' && !tokens.isName(name - 2);
  const call = enclosingCall(region, name);
  if (call?.argument.to !== afterTemplateArguments(tokens, name) + Number(isParenthesised)) return [];
  const macros = index.names.get(tokens.at(call.callee))?.filter(({ kind }) => kind === 'macro') ?? [];
  return macros.map(({ region: body }) => [body, body.macro?.parameters?.[call.position]]);
}

/** Whether a name is a macro's argument, or all of its body. */
export function isHandedToMacro(index: ProjectIndex, region: Region, name: number): boolean {
  const isBody = nameStart(region, name) === region.from && afterTemplateArguments(region.tokens, name) === region.to;
  return (!!region.macro && isBody) || macrosGiven(index, region, name).length > 0;
}
