import type { Region } from '../../cuda/source-file';
import { ATTRIBUTES, type Declaration, type Declarator } from '../../syntax/declarations';
import type { FilePort } from '../file-port';

const STORAGE = /^(static|extern|inline|constexpr|__shared__|__device__|__constant__|__managed__)$/;

/** The tokens of a declaration that say where a variable lives, not what it is. */
function storageTokens(port: FilePort, region: Region, { specifiers }: Declaration): Set<number> {
  const { tokens } = region;
  const storage = new Set<number>();
  for (let at = specifiers.from; at < specifiers.to; at = tokens.skip(at)) {
    const isAttribute = ATTRIBUTES.has(tokens.at(at));
    const end = isAttribute ? tokens.skip(at + 1) : at + 1;
    if (!isAttribute && !STORAGE.test(tokens.at(at)) && !port.context.variables.qualifierOf(tokens.at(at))) continue;
    for (let each = at; each < end; each++) storage.add(each);
  }
  return storage;
}

/** A declarator's type with no name in it, such as `float *[4]`. `upTo` cuts it short. */
export function declaredType(
  port: FilePort,
  region: Region,
  declaration: Declaration,
  { shape, name }: Declarator,
  upTo = shape.to,
): string {
  const storage = storageTokens(port, region, declaration);
  const base = port.render(region, declaration.specifiers, (at) => storage.has(at));
  const marks = port.render(region, { from: shape.from, to: name });
  return `${base}${marks && ` ${marks}`}${port.render(region, { from: name + 1, to: upTo })}`;
}

/** The alignment that a declaration asks for, if it does. */
export function declaredAlignment(port: FilePort, region: Region, { from, to }: Declaration): string | undefined {
  const { tokens } = region;
  for (let at = from; at < to; at++) {
    if (!/^(alignas|__align__|aligned|__aligned__)$/.test(tokens.at(at)) || tokens.at(at + 1) !== '(') continue;
    const operand = port.render(region, tokens.inside(at + 1));
    return tokens.at(at) === 'alignas' && !tokens.isNumber(at + 2) ? undefined : operand;
  }
  return undefined;
}
