// float2 operator*(float2 a, float2 b) {  ->  float2 operator*(float2 a, float2 b) PW_PREFERRED {
import type { Region } from '../cuda/source-file';
import { parseDeclaration } from '../syntax/declarations';
import { lineEndOf } from '../syntax/lines';
import type { FunctionOutline } from '../syntax/outline';
import { NONE, type Span } from '../syntax/tokens';
import { type FilePort, Reach, Site } from './port';
import { VECTOR_TYPE } from './vectors';

/** Functions of which HIP has overloads that CUDA lacks, so that projects write their own. */
const WIDER_IN_HIP = /^(?:atomic(?:Add|Sub|Min|Max|And|Or|Xor|Exch|CAS)(?:_system)?|__ldg|__hm(?:ax|in)2?)$/;
const HIP_CLASS = /^(?:__half2?|half2?|(?:__)?nv_bfloat162?|cu(?:Float|Double)?Complex|cufft(?:Double)?Complex)$/;
const SCALAR = /^(?:float|double|int|unsigned|uint)$/;

/** Whether a word names one of HIP's classes with operators, directly or by the project's typedefs and macros. */
function isHipClass(out: FilePort, word: string, depth = 0): boolean {
  if (VECTOR_TYPE.test(word) || HIP_CLASS.test(word)) return true;
  const aliases = depth < 3 ? (out.port.index.names.get(word) ?? []) : [];
  return aliases.some(({ kind, index, region: { tokens } }) => {
    const meaning = kind === 'macro' ? tokens.at(1) : tokens.at(tokens.at(index + 1) === '=' ? index + 2 : index - 1);
    return (kind === 'macro' || kind === 'type') && isHipClass(out, meaning, depth + 1);
  });
}

function clashes(out: FilePort, region: Region, outline: FunctionOutline): boolean {
  const { name, parameters, templateParameters, scope, inClass } = outline;
  const { tokens } = region;
  if (templateParameters || inClass) return false;
  if (name !== 'operator' && name !== 'min' && name !== 'max')
    return scope.length === 0 && out.isCuda && WIDER_IN_HIP.test(name);
  const { from, to } = tokens.inside(parameters);
  const words = tokens.slice(from, to);
  if (name === 'operator') {
    const isArithmetic = !words.some((word) => /stream$/.test(word));
    const isClass = (word: string): boolean =>
      isHipClass(out, word) || Boolean(region.macro?.parameters?.includes(word));
    return isArithmetic && words.some(isClass) && out.port.index.cudaFiles.size > 0;
  }
  // hipcc declares these in every C++ file.
  return scope.length === 0 && words.filter((word) => word === 'int').length === 2 && !words.includes('unsigned');
}

/**
 * HIP's `vector + anything` matches exactly where the project's `vector + float` is given a double or an int. Unless
 * the project's works component by component, as HIP's does, a template sends the other numbers on to it.
 */
function forwardScalars(out: FilePort, region: Region, outline: FunctionOutline): void {
  const { tokens } = region;
  const sign = tokens.at(outline.nameIndex + 1);
  const parameters = tokens.arguments(outline.parameters);
  const wordsOf = ({ from, to }: Span): string[] => tokens.slice(from, to);
  const side = parameters.findIndex((one) => !wordsOf(one).some((word) => isHipClass(out, word)));
  const scalar = parameters[side] && parseDeclaration(tokens, parameters[side]);
  const vector = parameters[1 - side] && parseDeclaration(tokens, parameters[1 - side]);
  if (
    !scalar ||
    !vector ||
    parameters.length !== 2 ||
    outline.body === NONE ||
    region.macro ||
    !/^[-+*/]=?$/.test(sign)
  )
    return;
  const type = wordsOf(scalar.specifiers).filter((word) => word !== 'const');
  if (!type.every((word) => SCALAR.test(word))) return;
  const [number, whole] = [scalar, vector].map(({ declarators }) => tokens.at(declarators[0].name));
  const body = ` ${wordsOf(tokens.inside(outline.body)).join(' ')} `;
  const has = (part: string): boolean =>
    [`${part} ${sign} ${number}`, `${number} ${sign} ${part}`].some((one) => body.includes(` ${one} `));
  if (sign.startsWith('*') || (has(`${whole} . x`) && has(`${whole} . y`))) return;
  const signature = ({ nameIndex, parameters: open }: FunctionOutline): string =>
    tokens.at(nameIndex + 1) + tokens.arguments(open).map((one) => wordsOf(one).find((word) => isHipClass(out, word)));
  const alike = region.outline.functions.filter(
    (one) => one.name === 'operator' && one.body !== NONE && signature(one) === signature(outline),
  );
  if (alike.length > 1) return;
  const ordered = (forVector: string, forScalar: string): string =>
    (side === 1 ? [forVector, forScalar] : [forScalar, forVector]).join(', ');
  const head = wordsOf({ from: outline.from, to: outline.nameIndex }).filter((word) =>
    /^__(?:host|device)__$/.test(word),
  );
  const forwarder =
    `template <class Number, class = pw::if_number<Number>> ${[...head, 'inline'].join(' ')} decltype(auto) ` +
    `operator${sign}(${ordered(tokens.text(parameters[1 - side]), `Number ${number}`)}) PW_PREFERRED ` +
    `{ return operator${sign}(${ordered(whole, `(${type.join(' ')})${number}`)}); }`;
  out.edits.insert(tokens.end(outline.to - 1), lineEndOf(tokens.source) + forwarder, 'hip-overload');
}

export function portOverloads(out: FilePort, region: Region): void {
  const { tokens } = region;
  for (const outline of region.outline.functions) {
    if (!clashes(out, region, outline) || region.isDead(outline.nameIndex)) continue;
    let to = tokens.skip(outline.parameters);
    if (tokens.at(to) === 'noexcept') to++;
    if (tokens.at(to) !== '{' && tokens.at(to) !== ';') continue;
    new Site(out, region, outline.nameIndex).wrap({ from: outline.from, to }, '', ' PW_PREFERRED', 'hip-overload');
    out.need('platform.hpp', Reach.plain);
    if (outline.name === 'operator') forwardScalars(out, region, outline);
  }
}
