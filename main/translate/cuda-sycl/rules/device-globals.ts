// __constant__ float weights[8];  ->  static pw::device_global<float[8]> weights;
// weights[i]                      ->  pw::constant_value(weights)[i]
// __device__ int total;  total++  ->  total.get()++
import { isQualified } from '../../cuda/ownership';
import type { Declarator } from '../../syntax/declarations';
import { NONE } from '../../syntax/tokens';
import type { FilePort, Site, TokenRule } from '../file-port';
import { enclosingCall, nameStart } from './calls';
import { declaredType } from './declared-types';
import type { DeviceVariable, VariableKind } from './device-variables';

const RULE = 'sycl.device-global';
/** The position of the variable among the arguments of each function that takes one. */
const SYMBOL_POSITIONS: Readonly<Record<string, number>> = {
  ...{ cudaMemcpyToSymbol: 0, cudaMemcpyToSymbolAsync: 0, cudaMemcpyFromSymbol: 1, cudaMemcpyFromSymbolAsync: 1 },
  ...{ cudaGetSymbolAddress: 1, cudaGetSymbolSize: 1 },
};

/** An array that leaves its size to its initialiser needs it spelt out inside a template argument. */
function completeType(port: FilePort, { region, declaration }: DeviceVariable, declarator: Declarator): string {
  const { tokens } = region;
  // A const device_global could not be given its first value.
  const type = declaredType(port, region, declaration, declarator).replace(/^(?:const|__const(?:__)?) (?=[^*]*$)/, '');
  if (!type.includes('[]')) return type;
  const name = tokens.at(declarator.name);
  const sized = port.context.variables.byName
    .get(name)
    ?.flatMap((other) =>
      other.declaration.declarators
        .filter(
          (one) =>
            other.region.tokens.at(one.name) === name &&
            (other.region.tokens.at(one.name + 2) !== ']' || one.initializer.to > one.initializer.from),
        )
        .map((one) => ({ tokens: other.region.tokens, one })),
    )[0];
  if (!sized) return type;
  const { one, tokens: home } = sized;
  if (home.at(one.name + 2) !== ']') return type.replace('[]', `[${home.text(home.inside(one.name + 1))}]`);
  const value = home.at(one.initializer.from) === '=' ? one.initializer.from + 1 : one.initializer.from;
  if (home.isString(value)) return type.replace('[]', `[sizeof ${home.text({ from: value, to: one.initializer.to })}]`);
  return type.replace('[]', `[${home.arguments(value).filter(({ from, to }) => to > from).length}]`);
}

function rewriteTable(port: FilePort, { region, declaration }: DeviceVariable): void {
  const { tokens } = region;
  const { specifiers } = declaration;
  let isMarked = tokens.find('constexpr', specifiers) !== NONE;
  const isPointer = declaration.declarators.some(({ shape, name }) => shape.from < name);
  isMarked ||= tokens.find('const', specifiers) !== NONE && !isPointer;
  for (let at = specifiers.from; at < specifiers.to; at++) {
    if (!port.context.variables.qualifierOf(tokens.at(at))) continue;
    if (isMarked) port.remove(region, { from: at, to: at + 1 }, 'sycl.constant-table');
    else port.rename(region, at, 'constexpr', 'sycl.constant-table');
    isMarked = true;
  }
}

function rewriteGlobal(port: FilePort, variable: DeviceVariable): void {
  const { region, declaration, kind } = variable;
  const { tokens } = region;
  // Nothing would instantiate the `initial_value` of a variable template.
  const isInitialisedTemplate =
    tokens.at(declaration.from - 1) === '>' &&
    declaration.declarators.some(({ initializer }) => initializer.to > initializer.from);
  if (isInitialisedTemplate || tokens.find('{', declaration.specifiers) !== NONE)
    return port.note('sycl-declaration', region, declaration.from);
  port.topics.add(kind === 'texture' ? 'texture_references' : 'globals');
  const isExtern = tokens.find('extern', declaration.specifiers) !== NONE;
  let from = declaration.from;
  for (const declarator of declaration.declarators) {
    const { initializer } = declarator;
    const name = tokens.at(declarator.name);
    const type = completeType(port, variable, declarator).replace(/^texture\b/, 'pw::texture_reference');
    const linkage = isExtern
      ? 'SYCL_EXTERNAL extern'
      : port.context.variables.isShared(name)
        ? 'SYCL_EXTERNAL'
        : 'static';
    const lead = from === declaration.from ? '' : '; ';
    const text = `${lead}${linkage} pw::device_global<${kind === 'managed' ? `pw::managed<${type}>` : type}> ${name}`;
    const first = `;${region.macro ? ' ' : port.lineEnd}static const pw::initial_value ${name}${region.macro?.parameters?.includes(name) ? '##' : ''}_initial(${name}, `;
    if (initializer.to > initializer.from) {
      const value = tokens.at(initializer.from) === '=' ? initializer.from + 1 : initializer.from;
      const isString = tokens.isString(value) && type.endsWith(']');
      port.edits.replace(tokens.start(from), tokens.start(value), text + first + (isString ? '{' : ''), RULE);
      port.insertAfter(region, initializer.to - 1, isString ? '})' : ')', RULE);
    } else {
      port.replace(
        region,
        { from, to: initializer.to },
        kind === 'managed' && !isExtern ? `${text}${first}{})` : text,
        RULE,
      );
    }
    from = initializer.to;
  }
}

export function translateDeviceVariable(port: FilePort, variable: DeviceVariable): void {
  const { region, declaration, kind } = variable;
  const pointsAtFunction = declaration.declarators.some(({ initializer }) => {
    const last = initializer.to - 1;
    return (
      initializer.to > initializer.from &&
      region.tokens.isName(last) &&
      port.context.index.functions.has(region.tokens.at(last))
    );
  });
  if (pointsAtFunction) port.note('sycl-function-pointer', region, declaration.from);
  if (kind === 'table') rewriteTable(port, variable);
  else if (kind !== 'local') rewriteGlobal(port, variable);
}

function variableAt({ port, region, at }: Site, name: string): DeviceVariable | undefined {
  const { index, variables } = port.context;
  const { tokens } = region;
  if (/^(\.|->|##)$/.test(tokens.at(at - 1)) || tokens.at(at + 1) === '##' || region.macro?.parameters?.includes(name))
    return undefined;
  if (tokens.at(at - 1) !== '::' && region.localsAt(at).resolve(at)) return undefined;
  const visible = index.visibleNames(name, region.file);
  if (visible.some((one) => one.region === region && one.index === at)) return undefined;
  const qualifier = isQualified(region, at) ? tokens.at(at - 2) : undefined;
  const scope = qualifier ? [qualifier] : (region.functionAt(at)?.scope ?? []);
  // The nearest declaration wins: one in the enclosing or named scope, then one in this file.
  const nearby = visible.filter((one) => one.scope.length > 0 && scope.includes(one.scope[one.scope.length - 1]));
  const candidates = nearby.length > 0 || qualifier ? nearby : visible.filter((one) => !one.inClass);
  return variables.byName
    .get(name)
    ?.find((variable) =>
      candidates.some(
        (one) =>
          one.region === variable.region &&
          one.index >= variable.declaration.from &&
          one.index < variable.declaration.to,
      ),
    );
}

function isInSizeof({ region, at }: Site): boolean {
  return (
    /^(sizeof|decltype)$/.test(region.tokens.at(at - 1)) ||
    /^(sizeof|decltype)$/.test(region.tokens.at(enclosingCall(region, at)?.callee ?? NONE))
  );
}

/** Rewrites the variable's place among the arguments of a symbol function. False if it has no such place. */
function translateSymbolArgument({ port, region, at }: Site, name: string, kind: VariableKind): boolean {
  const call = enclosingCall(region, at);
  const callee = region.tokens.at(call?.callee ?? NONE);
  if (!call || SYMBOL_POSITIONS[callee] !== call.position || kind === 'managed') return false;
  const { from, to } = call.argument;
  // Old code casts the variable, takes its address or names it in a string.
  const variable = region.tokens.isString(at)
    ? name
    : region.tokens.text({ from: nameStart(region, at), to: region.tokens.at(at + 1) === '<' ? to : at + 1 });
  const text = callee === 'cudaGetSymbolAddress' ? `[] { return &${variable}.get(); }` : variable;
  if (text !== region.tokens.text(call.argument)) port.replace(region, { from, to }, text, RULE);
  return true;
}

export const translateVariableUse: TokenRule = (site) => {
  const { port, region, at } = site;
  const { tokens } = region;
  const name = tokens.isString(at) ? tokens.at(at).slice(1, -1) : tokens.at(at);
  const variable = variableAt(site, name);
  if (!variable) return;
  const { kind } = variable;
  if (kind === 'table' || translateSymbolArgument(site, name, kind) || tokens.isString(at)) return;
  const span = { from: nameStart(region, at), to: at + 1 };
  const last =
    variable.region.tokens.at(variable.declaration.from - 1) === '>' ? Math.max(at, tokens.closingAngle(at + 1)) : at;
  const onDevice = port.context.device.contains(region, at);
  if (kind === 'managed') port.replace(region, span, `pw::managed_value(${tokens.text(span)})`, RULE);
  else if (kind === 'local') port.rename(region, at, `${name}()`, 'sycl.local-memory');
  else if (kind === 'constant' && onDevice && last === at && port.context.project.sycl?.dialect !== 'standard') {
    port.topics.add('globals');
    port.replace(region, span, `pw::constant_value(${tokens.text(span)})`, RULE);
  } else if (onDevice || isInSizeof(site)) port.rename(region, last, `${tokens.at(last)}.get()`, RULE);
  else if (kind === 'texture' && tokens.at(at + 1) === '.')
    port.replace(region, { ...span, to: at + 2 }, `pw::settings_of(${tokens.text(span)})->`, RULE);
  else if (kind === 'texture' && tokens.at(span.from - 1) === '&')
    port.remove(region, { from: span.from - 1, to: span.from }, RULE);
};
