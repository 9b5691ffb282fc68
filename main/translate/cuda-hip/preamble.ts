// Each translation unit opens with what nvcc included unasked, and with the support headers that its files need.
// They go ahead of the project's macros, as nvcc's did.
import { reachable } from '../cuda/source-file';
import { languageOf } from '../languages';
import type { Directive } from '../syntax/c-lexer';
import { lineEndOf, lineStart, textStart } from '../syntax/lines';
import { type FilePort, Reach } from './port';
import { includeOperand, isSupport, RUNTIME } from './support';

/** hipcc reads every C++ file as device code. These lines make it read one as a host compiler did. */
const AS_HOST_CODE = ['#undef __HIPCC__', '#undef __HIP_DEVICE_COMPILE__'];

function reachOf(unit: FilePort, parts: FilePort[]): number {
  const isIncluded = unit.file.includedBy.size > 0;
  const language = languageOf(unit.file.path);
  if (language === 'cuda' || language === 'c-header' || (unit.isCuda && !isIncluded)) return Reach.device;
  return parts.some(({ provides }) => provides.size > 0) ? Reach.headers : Reach.plain;
}

/** The directives that open a file and only include outside headers, after a header's guard. */
function opening({ file }: FilePort): { start: number; includes: Directive[] } {
  const { directives, code, text } = file.source;
  const [first, second] = directives;
  const isHeader = languageOf(file.path) === 'c-header' && first?.position === 0;
  const hasGuard = isHeader && first.name === 'ifndef' && second?.name === 'define' && second.position === 0;
  const from = hasGuard ? 2 : Number(isHeader && first.name === 'pragma');
  const outside = new Set(file.outsideIncludes.map(({ directive }) => directive));
  let to = from;
  while (directives[to]?.position === 0 && outside.has(directives[to])) to++;
  const next = directives[from]?.position === 0 ? directives[from].start : code.start(0);
  // A comment directly above the first declaration belongs to it.
  const start = from === 0 && directives[0]?.position !== 0 ? afterLastBlankLine(text, next) : next;
  return { start, includes: directives.slice(from, to) };
}

function afterLastBlankLine(text: string, limit: number): number {
  let start = textStart(text);
  const pieces = text.slice(start, limit).matchAll(/\/\*[^]*?\*\/|\/\/(?:\\\r?\n|.)*|(\n[ \t\r]*\n)/g);
  for (const { 0: piece, 1: blank, index } of pieces) if (blank) start = textStart(text) + index + piece.length;
  return start;
}

/** Returns the headers that it included. */
export function writePreamble(unit: FilePort): string[] {
  const { file, port } = unit;
  const language = languageOf(file.path);
  if (language === 'c-header' && file.includedBy.size > 0) return [];
  const parts = [...reachable([file], 'includes')].map((one) => port.files.get(one)!);
  const reach = reachOf(unit, parts);
  const { start, includes } = opening(unit);
  const runtime = includes.find(({ end }) => end === unit.provides.get(RUNTIME));

  const wanted = new Set(reach === Reach.device && unit.isCuda && !runtime ? [RUNTIME] : []);
  if (language === 'c' && reach === Reach.headers) wanted.add('platform.hpp');
  for (const { needs } of parts) for (const [header, least] of needs) if (reach >= least) wanted.add(header);
  // The other support headers include it.
  if (language !== 'c' && [...wanted].filter(isSupport).length > 1) wanted.delete('platform.hpp');
  const isIncluded = (header: string): boolean =>
    parts.some(({ file: part, provides }) =>
      isSupport(header)
        ? provides.has(header)
        : part.outsideIncludes.some(({ name, directive }) => name === header && !part.isDead(directive.start)),
    );
  const all = [...wanted].filter((one) => one === RUNTIME || !isIncluded(one));
  const isLine = (one: string): boolean => !/^[\w/]+\.h(?:pp)?$/.test(one);
  const headers = all.filter((one) => !isLine(one));
  const lines = [
    ...headers.filter((one) => !isSupport(one)).map((one) => `#include <${one}>`),
    ...headers
      .filter(isSupport)
      .sort()
      .map((one) => `#include ${includeOperand(unit, one)}`),
    ...all.filter(isLine),
  ];
  const isHostCode = language === 'c++' && reach < Reach.device && file.includedBy.size === 0;
  if (isHostCode && parts.some(({ testsCompiler }) => testsCompiler)) lines.unshift(...AS_HOST_CODE);
  if (lines.length === 0) return [];

  const { text } = file.source;
  const lineEnd = lineEndOf(text);
  if (runtime && reach === Reach.device) unit.edits.insert(runtime.end, lineEnd + lines.join(lineEnd), 'hip-include');
  else {
    const at = /^\s*$/.test(text.slice(lineStart(text, start), start)) ? lineStart(text, start) : start;
    const inserted = lines.join(lineEnd) + lineEnd.repeat(text[start] === '#' ? 1 : 2);
    unit.opening = { start: at, end: at, text: inserted, rule: 'hip-include' };
  }
  return headers;
}
