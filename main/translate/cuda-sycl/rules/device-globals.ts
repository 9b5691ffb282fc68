// __constant__ float weights[8];  ->  static pw::device_global<float[8]> weights;
import type { Declarator } from '../../syntax/declarations';
import { NONE } from '../../syntax/tokens';
import type { FilePort } from '../file-port';
import { declaredType } from './declared-types';
import type { DeviceVariable } from './device-variables';

const RULE = 'sycl.device-global';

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
