// negate<<<1, 1>>>(cell)  ->  pw::launch(PW_KERNEL(negate), 1, 1)(std::ref(cell))   (a template that takes `T &`)
// CUDA passes a reference as an address. A launch sees the parameters only of a name that is one function.
import type { UserFunction } from '../../cuda/project-index';
import { NONE, type Span } from '../../syntax/tokens';
import type { Site, TokenRule } from '../file-port';
import { isHandedToMacro, isOneFunction, kernelsNamed, macrosGiven, templateArgumentsOf } from './kernel-names';
import { isReference, parametersOf, takesReference, withoutDefault } from './kernel-parameters';

const BLOCKER = 'sycl-reference-parameter';

/** Whether each parameter that so many arguments could give the one at `position` to is a reference. */
function referencesAt(kernel: UserFunction, position: number, count: number | undefined): boolean[] {
  const { tokens } = kernel.region;
  const parameters = parametersOf(kernel);
  const hasPack = parameters.length > 0 && tokens.find('...', parameters.at(-1)!) !== NONE;
  const required = parameters.filter((one) => withoutDefault(tokens, one) === one).length - Number(hasPack);
  if (count !== undefined && (count < required || (count > parameters.length && !hasPack))) return [];
  const first = hasPack ? Math.min(position, parameters.length - 1) : position;
  return parameters.slice(first, count === undefined ? undefined : first + 1).map((one) => isReference(tokens, one));
}

/** Marks the arguments, from `open` on, that are for references. */
export function markReferences(site: Site, open: number, kernels: UserFunction[]): void {
  const { port, region, at } = site;
  const { tokens } = region;
  if (!kernels.some(takesReference)) return;
  if (tokens.at(open) !== '(') return port.stopBuild(BLOCKER, region, at);
  const all = tokens.arguments(open);
  // From a pack on, an argument's position is only a lower bound.
  const pack = all.findIndex(({ to }) => /^(\.\.\.|__VA_ARGS__)$/.test(tokens.at(to - 1)));
  const isBlocked = all.some(({ from, to }, position) => {
    const isAfterPack = pack >= 0 && position >= pack;
    const kinds = kernels.flatMap((one) =>
      isAfterPack
        ? referencesAt(one, pack, undefined)
        : referencesAt(one, position, pack < 0 ? all.length : Math.max(position + 1, parametersOf(one).length)),
    );
    if (!kinds.includes(true)) return false;
    if (kinds.includes(false) || tokens.at(to - 1) === '__VA_ARGS__') return true;
    port.insertBefore(region, from, 'std::ref(', 'sycl.launch');
    port.insertAfter(region, tokens.at(to - 1) === '...' ? to - 2 : to - 1, ')', 'sycl.launch');
    return false;
  });
  if (isBlocked) port.stopBuild(BLOCKER, region, at);
}

/** Stops the build if a pasted name could be that of a template or an overload with references. */
export function checkPastedKernel(site: Site, name: Span, templateArguments: number): void {
  const { port, region, at } = site;
  const words = region.tokens.slice(name.from, name.to);
  if (!words.includes('##')) return;
  const parts = words.slice(words.lastIndexOf('::') + 1).filter((word) => /^\w+$/.test(word));
  const pattern = new RegExp(
    `^${parts.map((one) => (region.macro?.parameters?.includes(one) ? '.*' : one)).join('')}$`,
  );
  const isHidden = ({ outline }: UserFunction): boolean => {
    const kernels = pattern.test(outline.name) ? port.context.index.visibleFunctions(outline.name, region.file) : [];
    return kernels.length > 0 && !isOneFunction(site, kernels, templateArguments);
  };
  if (port.context.kernelParameters.withReferences.some(isHidden)) port.stopBuild(BLOCKER, region, at);
}

/** Stops the build where a macro is given a template or an overload with references. */
export const checkKernelForMacro: TokenRule = (site) => {
  const { port, region, at } = site;
  const { index } = port.context;
  if (!isHandedToMacro(index, region, at) || region.localsAt(at).resolve(at)) return;
  const addedByMacro = macrosGiven(index, region, at).flatMap(([{ tokens, from }, parameter]) =>
    parameter ? tokens.placesOf(parameter, from).map((use) => templateArgumentsOf(tokens, use).length) : [],
  );
  const templateArguments = Math.max(templateArgumentsOf(region.tokens, at).length, ...addedByMacro);
  const kernels = kernelsNamed(site, at);
  if (kernels.some(takesReference) && !isOneFunction(site, kernels, templateArguments))
    port.stopBuild(BLOCKER, region, at);
};
