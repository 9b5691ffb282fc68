import { BUILT_IN_TYPES } from '../syntax/declarations';
import { spanAt } from '../syntax/outline';
import type { ProjectIndex, UserName } from './project-index';
import type { Region } from './source-file';

/**
 * Whose name a token is that is spelt like one of CUDA's. It is `shared` where the project adds overloads of its
 * own to CUDA's, so that only the compiler can tell which is called.
 */
export type Owner = 'cuda' | 'user' | 'shared';

const BUILT_IN_TYPE = /^(dim3|(u?(char|short|int|long|longlong)|float|double)[1-4])$/;
const RESERVED_NAME = /^(cuda[A-Z]|__)/;
const BEFORE_GLOBAL_SCOPE = /^(return|else|case|const|using|static|inline|__\w+__)$/;

/** Whether the name is a member, or is qualified by a namespace or class. A bare `::` does not count. */
export function isQualified({ tokens, from }: Region, index: number): boolean {
  const before = index > from ? tokens.at(index - 1) : '';
  if (before === '.' || before === '->') return true;
  if (before !== '::' || index - 2 < from) return false;
  const scope = tokens.at(index - 2);
  const closesTemplate = scope === '>' && tokens.end(index - 2) === tokens.start(index - 1);
  return closesTemplate || (tokens.isName(index - 2) && !BEFORE_GLOBAL_SCOPE.test(scope) && !BUILT_IN_TYPES.has(scope));
}

function isDeclaring(declared: readonly UserName[], region: Region, index: number): boolean {
  return declared.some((one) => one.region === region && one.index === index);
}

function functionDeclaredAt(region: Region, index: number): UserName[] {
  const outline = region.functionAt(index);
  if (outline?.nameIndex !== index || region.isDead(index)) return [];
  return [{ kind: 'function', region, index, scope: outline.scope, inClass: outline.inClass }];
}

/** A macro or alias under `#if`, such as `#define cudaFree hipFree`, that stands in for CUDA in other builds. */
function isShim({ kind, region, index }: UserName): boolean {
  return (kind === 'macro' || kind === 'type') && region.file.isConditional(region.tokens.start(index));
}

function isInScope(declared: UserName, region: Region, index: number): boolean {
  if (declared.scope.length === 0 || isDeclaring([declared], region, index)) return true;
  const scopeName = declared.scope[declared.scope.length - 1];
  const user = region.functionAt(index) ?? spanAt(region.outline.variables, index);
  if (user?.scope.includes(scopeName)) return true;
  return !declared.inClass && region.file.usesNamespace(scopeName);
}

export function ownerOf(project: ProjectIndex, region: Region, index: number): Owner {
  const { tokens, macro, file } = region;
  const name = tokens.at(index);
  if (isQualified(region, index) || macro?.parameters?.includes(name)) return 'user';
  const isGlobal = tokens.at(index - 1) === '::';
  if (!isGlobal && region.localsAt(index).resolve(index)) return 'user';
  if (!project.names.has(name)) return 'cuda';
  const isCalled = tokens.at(index + 1) === '(';
  const declared = [...project.distinctNames(name, file), ...functionDeclaredAt(region, index)]
    .filter((one) => (isGlobal ? one.scope.length === 0 : isInScope(one, region, index)))
    // A macro does not expand inside itself, nor without its parentheses.
    .filter((one) => one.kind !== 'macro' || (one.region !== region && (isCalled || !one.region.macro?.parameters)));
  if (RESERVED_NAME.test(name) && !isDeclaring(declared, region, index) && declared.every(isShim)) return 'cuda';
  // nvcc always has these types, so a definition of one at global scope is for other compilers.
  const isStandIn = (one: UserName): boolean =>
    one.kind === 'type' && one.scope.length === 0 && !isDeclaring([one], region, index);
  if (declared.every(isStandIn) && (declared.length === 0 || (BUILT_IN_TYPE.test(name) && project.cudaFiles.has(file))))
    return 'cuda';
  return declared.every((one) => one.kind === 'function' && one.scope.length === 0) ? 'shared' : 'user';
}
