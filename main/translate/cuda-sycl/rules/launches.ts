// scale<<<groups, size>>>(v, n)  ->  pw::launch<scale>(groups, size)(v, n)
// sum<<<groups, size>>>(v)       ->  pw::launch([](auto... args) { sum(args...); }, groups, size)(v)   (a template)
import type { UserFunction } from '../../cuda/project-index';
import type { Region } from '../../cuda/source-file';
import { NONE, type Span } from '../../syntax/tokens';
import type { Site, TokenRule } from '../file-port';
import { nameStart } from './calls';
import { isOneFunction, kernelsNamed } from './kernel-names';
import { takesReference, withoutDefault } from './kernel-parameters';
import { checkPastedKernel, markReferences } from './reference-arguments';

interface Callee extends Span {
  /** The index of the kernel's own name; NONE for an expression. */
  name: number;
  templateArguments: Span[] | undefined;
}

/** The `<<<` at `at`, which some formatters write as `<< <`. */
export function openingAt({ tokens }: Region, at: number): Span | undefined {
  if (tokens.at(at - 1) === 'operator') return undefined;
  if (tokens.at(at) === '<<<') return { from: at, to: at + 1 };
  return tokens.at(at) === '<<' && tokens.at(at + 1) === '<' ? { from: at, to: at + 2 } : undefined;
}

function closingAfter({ tokens }: Region, from: number): Span | undefined {
  for (let at = from; at < tokens.length && !/^(;|<<<|[)}])$/.test(tokens.at(at)); at = tokens.skip(at)) {
    const to = tokens.at(at) === '>>>' ? at + 1 : tokens.at(at) === '>>' && tokens.at(at + 1) === '>' ? at + 2 : NONE;
    if (to !== NONE && !tokens.at(to).startsWith('>')) return { from: at, to };
  }
  return undefined;
}

function calleeEndingAt(region: Region, last: number): Callee | undefined {
  const { tokens } = region;
  const angle = tokens.at(last).startsWith('>') ? tokens.openingAngle(last) : NONE;
  const name = angle === NONE ? last : angle - 1;
  if (name < region.from) return undefined;
  if (tokens.isName(name) || tokens.at(name - 1) === '##') {
    const templateArguments = angle === NONE ? undefined : tokens.split({ from: angle + 1, to: last });
    const from = nameStart(region, name);
    if (!/^(\.|->)$/.test(tokens.at(from - 1))) return { from, to: last + 1, name, templateArguments };
    const object = calleeEndingAt(region, from - 2);
    return object && { ...object, to: last + 1, name: NONE };
  }
  const open = tokens.partner(last);
  if (open === NONE || open > last || tokens.at(last) === '}') return undefined;
  const isApplied =
    open > region.from &&
    (tokens.at(open - 1) === ']' || (tokens.isName(open - 1) && !/^(else|do|return)$/.test(tokens.at(open - 1))));
  const from = isApplied ? calleeEndingAt(region, open - 1)?.from : open;
  return from === undefined ? undefined : { from, to: last + 1, name: NONE, templateArguments: undefined };
}

function isPointer({ port, region }: Site, { from, to, name }: Callee): boolean {
  const { tokens } = region;
  if (name === NONE)
    return tokens.at(from + 1) === '*' || tokens.at(to - 1) !== ')' || !!region.localsAt(from).resolve(from + 1);
  if (region.localsAt(name).resolve(name)) return true;
  const declared = port.context.index.visibleNames(tokens.at(name), region.file);
  return declared.length > 0 && declared.every(({ kind }) => kind === 'variable');
}

/** The first of a kernel's `__launch_bounds__`, if it means the same at the launch as at the kernel. */
function groupSizeBound({ port, region }: Site, callee: Callee, kernels: UserFunction[]): string | undefined {
  const definitions = kernels.filter(({ outline }) => outline.body !== NONE);
  if (definitions.length !== 1) return undefined;
  const { region: home, outline } = definitions[0];
  const keyword = home.tokens.find('__launch_bounds__', { from: outline.from, to: outline.nameIndex });
  const bound = keyword === NONE ? undefined : home.tokens.arguments(keyword + 1)[0];
  if (!bound) return undefined;
  const parameters =
    outline.templateParameters?.map((span) => home.tokens.at(withoutDefault(home.tokens, span).to - 1)) ?? [];
  const words = home.tokens.slice(bound.from, bound.to).map((word, offset) => {
    const argument = callee.templateArguments?.[parameters.indexOf(word)];
    if (argument)
      return argument.to - argument.from === 1 ? port.render(region, argument) : `(${port.render(region, argument)})`;
    const declared = port.context.index.visibleNames(word, region.file);
    const isGlobal =
      declared.length > 0 && declared.every(({ scope }) => scope.length === 0) && !parameters.includes(word);
    return !home.tokens.isName(bound.from + offset) || (isGlobal && !region.localsAt(callee.from).byName.has(word))
      ? word
      : undefined;
  });
  if (words.includes(undefined)) return undefined;
  return words.length === 1 ? words[0] : `(${words.join(' ')})`;
}

/** A null constant is an integer once it has been stored, and would no longer convert to a pointer. */
function keepNullPointers({ port, region }: Site, open: number, kernels: UserFunction[]): void {
  if (region.tokens.at(open) !== '(') return;
  const isPointerAt = (position: number): boolean =>
    kernels.length > 0 &&
    kernels.every(
      ({ region: { tokens }, outline }) =>
        tokens.find('*', tokens.arguments(outline.parameters)[position] ?? { from: 0, to: 0 }) !== NONE,
    );
  region.tokens.arguments(open).forEach((argument, position) => {
    const text = region.tokens.text(argument);
    if (text === 'NULL' || (text === '0' && isPointerAt(position)))
      port.rename(region, argument.from, 'nullptr', 'sycl.launch');
  });
}

/** Whether the launch may have to pass a reference or an object. */
function isIndirect({ port, region }: Site, kernels: UserFunction[]): boolean {
  const { kernelParameters } = port.context;
  if (kernels.length === 0) return kernelParameters.areIndirectIn(region.file);
  return kernels.some((one) => takesReference(one) || kernelParameters.objectsOf(one.outline).length > 0);
}

/** Opens the launch ahead of the callee, and returns the text that leads from the callee to the first extent. */
function openLaunch(site: Site, callee: Callee, argumentsAt: number): string {
  const { port, region } = site;
  if (isPointer(site, callee)) {
    port.topics.add('kernel_pointers');
    port.insertBefore(region, callee.from, 'pw::launch(', 'sycl.launch');
    return ', ';
  }
  port.topics.add('launch');
  const kernels = callee.name === NONE ? [] : kernelsNamed(site, callee.name);
  const bound = groupSizeBound(site, callee, kernels);
  const templateArguments = callee.templateArguments?.length ?? 0;
  if (isOneFunction(site, kernels, templateArguments)) {
    port.insertBefore(region, callee.from, 'pw::launch<', 'sycl.launch');
    return bound ? `, ${bound}>(` : '>(';
  }
  const opening = `pw::launch${bound ? `<${bound}>` : ''}(`;
  keepNullPointers(site, argumentsAt, kernels);
  if (isIndirect(site, kernels)) {
    port.topics.add('kernel_names');
    checkPastedKernel(site, { from: callee.from, to: callee.name + 1 }, templateArguments);
    markReferences(site, argumentsAt, kernels);
    port.insertBefore(region, callee.from, `${opening}PW_KERNEL(`, 'sycl.launch');
    return '), ';
  }
  const pack = region.macro?.parameters?.includes('args') ? 'kernel_args' : 'args';
  port.insertBefore(region, callee.from, `${opening}[](auto... ${pack}) { `, 'sycl.launch');
  return `(${pack}...); }, `;
}

function rewriteLaunch(site: Site, opening: Span, closing: Span): void {
  const { port, region } = site;
  const { tokens } = region;
  const callee = calleeEndingAt(region, opening.from - 1);
  if (!callee) return port.note('sycl-launch', region, opening.from);
  if (port.context.device.contains(region, opening.from)) return port.note('sycl-device-launch', region, opening.from);
  const joint = openLaunch(site, callee, closing.to);
  const isBlank = (from: number, to: number): boolean => /^[ \t]*$/.test(tokens.source.slice(from, to));
  const [afterCallee, start] = [tokens.end(callee.to - 1), tokens.start(opening.from)];
  const end = opening.to > opening.from ? tokens.end(opening.to - 1) : start;
  port.edits.replace(
    isBlank(afterCallee, start) ? afterCallee : start,
    isBlank(end, tokens.start(opening.to)) ? tokens.start(opening.to) : end,
    joint,
    'sycl.launch',
  );
  if (closing.to > closing.from) port.replace(region, closing, ')', 'sycl.launch');
  else port.insertAfter(region, closing.from - 1, ')', 'sycl.launch');
}

export const translateLaunch: TokenRule = (site) => {
  const { port, region, at } = site;
  const opening = openingAt(region, at);
  if (!opening) return;
  const closing = closingAfter(region, opening.to);
  if (!closing) return port.note('sycl-launch', region, at);
  // Template arguments that are copied into a bound must be translated first.
  if (!region.macro || at > region.from) return void port.afterNames.push(() => rewriteLaunch(site, opening, closing));
  // A macro that stands for the extents alone keeps them, and each of its uses becomes the launch.
  port.remove(region, opening, 'sycl.launch');
  port.remove(region, closing, 'sycl.launch');
};

export function isExtentsMacro(region: Region): boolean {
  return !!region.macro && !!openingAt(region, region.from);
}

export const translateExtentsMacro: TokenRule = (site) => {
  const { port, region, at } = site;
  const hasArguments = port.context.index.names.get(region.tokens.at(at))?.some((one) => one.region.macro?.parameters);
  const to = hasArguments ? region.tokens.skip(at + 1) : at + 1;
  port.afterNames.push(() => rewriteLaunch(site, { from: at, to: at }, { from: to, to }));
};
