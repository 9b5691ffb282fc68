// __shared__ float tile[16][16];  ->  auto &tile = pw::local_memory<float[16][16]>([] {});
// extern __shared__ int cells[];  ->  auto *const cells = pw::dynamic_local_memory<int>();
import type { Region } from '../../cuda/source-file';
import { type Declaration, type Declarator, parseDeclaration } from '../../syntax/declarations';
import { indentAt } from '../../syntax/lines';
import { spanAt } from '../../syntax/outline';
import { NONE } from '../../syntax/tokens';
import type { FilePort, Site, TokenRule } from '../file-port';
import { declaredAlignment, declaredType } from './declared-types';

/** Bounds the search for a declaration's ends, in tokens. */
const LONGEST_DECLARATION = 2000;

function declarationAround({ tokens, from: first }: Region, at: number): Declaration | undefined {
  let from = at;
  while (from > first && !/^[;{}:]$/.test(tokens.at(from - 1))) {
    if (tokens.at(from - 1) === tokens.at(at)) return undefined;
    const isAttribute = tokens.at(from - 1) === ')' && /align|attribute/.test(tokens.at(tokens.partner(from - 1) - 1));
    if (tokens.at(from - 1) === ')' && !isAttribute) break;
    from = isAttribute ? tokens.partner(from - 1) : from - 1;
  }
  const limit = Math.min(tokens.length, at + LONGEST_DECLARATION);
  const semicolon = tokens.find(';', { from: at, to: limit });
  return parseDeclaration(tokens, { from, to: semicolon === NONE ? limit : semicolon + 1 });
}

function isDynamic({ tokens }: Region, { specifiers }: Declaration): boolean {
  return tokens.find('extern', specifiers) !== NONE;
}

function allocation(port: FilePort, region: Region, declaration: Declaration, declarator: Declarator): string {
  const type = declaredType(port, region, declaration, declarator);
  if (isDynamic(region, declaration)) {
    const element = type.replace(/\[[^\]]*\]/, '');
    return `${element === type ? '*' : ''}pw::dynamic_local_memory<${element}>()`;
  }
  const alignment = declaredAlignment(port, region, declaration);
  return `pw::local_memory<${type}${alignment ? `, ${alignment}` : ''}>([] {})`;
}

/** The variable is now a local reference, which a lambda would otherwise copy or not see. */
function captureByReference({ port, region, at }: Site, name: string): void {
  const { tokens } = region;
  for (const { from, to, body } of region.localsAt(at).lambdas) {
    if (
      from < at ||
      !tokens.slice(body, to).includes(name) ||
      (tokens.at(from + 1) === '&' && !tokens.isName(from + 2))
    )
      continue;
    const close = tokens.partner(from);
    const key = `capture ${tokens.start(close)}`;
    port.insertBefore(
      region,
      close,
      `${close > from + 1 || port.isRepeat(key) ? ', ' : ''}&${name}`,
      'sycl.local-memory',
    );
  }
}

/** In a template, `auto` leaves the variable's type open, so `tile.load<4>()` must say that `load` is a template. */
function markMemberTemplates({ port, region, at }: Site, name: string): void {
  const { tokens } = region;
  const end = region.functionAt(at)?.to ?? region.to;
  for (let use = at; use < end; use++) {
    if (tokens.at(use) !== name) continue;
    let dot = use + 1;
    while (tokens.at(dot) === '[') dot = tokens.skip(dot);
    if (tokens.at(dot) !== '.' || tokens.at(dot + 2) !== '<') continue;
    const namesakes = port.context.index.functions.get(tokens.at(dot + 1));
    const isCall = tokens.at(tokens.closingAngle(dot + 2) + 1) === '(';
    if (
      isCall &&
      namesakes?.some(({ outline }) => outline.templateParameters) &&
      !port.isRepeat(`template ${tokens.start(dot)}`)
    )
      port.insertAfter(region, dot, 'template ', 'sycl.local-memory');
  }
}

/** Specifiers that define a type stay, as a declaration of their own. */
function liftDefinedType({ port, region }: Site, declaration: Declaration): Declaration | undefined {
  const { tokens } = region;
  const brace = tokens.find('{', declaration.specifiers);
  if (brace === NONE) return declaration;
  const key = tokens.words.findIndex((word, at) => at >= declaration.from && /^(struct|union)$/.test(word));
  const name = tokens.isName(key + 1) ? tokens.at(key + 1) : `${tokens.at(declaration.declarators[0].name)}_type`;
  if (key < 0 || key > brace) return undefined;
  if (key > declaration.from) port.remove(region, { from: declaration.from, to: key }, 'sycl.local-memory');
  if (key + 1 === brace) port.insertAfter(region, key, ` ${name}`, 'sycl.local-memory');
  const close = tokens.partner(brace);
  port.rename(region, close, name, 'sycl.local-memory');
  return { ...declaration, from: close, specifiers: { from: close, to: declaration.specifiers.to } };
}

function rewrite(site: Site, original: Declaration): void {
  const { port, region, at } = site;
  const { tokens } = region;
  const declaration = liftDefinedType(site, original);
  if (!declaration) return port.note('sycl-declaration', region, at);
  const isGlobal = !region.macro && !!spanAt(region.outline.variables, at);
  const statements = declaration.declarators.map((declarator) => {
    const name = tokens.at(declarator.name);
    const value = allocation(port, region, declaration, declarator);
    const isPointer = value.startsWith('pw::dynamic');
    if (isGlobal)
      return port.isRepeat(`local ${name}`)
        ? ''
        : `static inline auto ${isPointer ? '*' : '&'}${name}() { return ${value}; }`;
    captureByReference(site, name);
    markMemberTemplates(site, name);
    return `auto ${isPointer ? '*const ' : '&'}${name} = ${value};`;
  });
  const separator = region.macro ? ' ' : port.lineEnd + indentAt(tokens.source, tokens.start(original.from));
  const text = (declaration === original ? '' : `};${separator}`) + statements.join(separator);
  const rule = isDynamic(region, declaration) ? 'sycl.dynamic-local-memory' : 'sycl.local-memory';
  const hasSemicolon = tokens.at(declaration.to - 1) === ';';
  port.replace(region, declaration, hasSemicolon ? text : text.slice(0, -1), rule);
}

export const translateLocalMemory: TokenRule = (site) => {
  const { port, region, at } = site;
  // A macro that is only the qualifier is dealt with where it is used.
  if (region.macro && port.context.variables.qualifierOf(region.macro.name))
    return port.remove(region, { from: at, to: at + 1 }, 'sycl.qualifier');
  const declaration = declarationAround(region, at);
  if (!declaration) return port.note('sycl-declaration', region, at);
  port.topics.add('local_memory');
  if (isDynamic(region, declaration)) port.topics.add('dynamic_local_memory');
  port.afterNames.push(() => rewrite(site, declaration));
};
