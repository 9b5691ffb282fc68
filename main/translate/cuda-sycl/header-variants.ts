// The support headers hold both dialects, under #if. A port gets only the branches of its own.
import type { Project } from '../types';

const CONDITION = /^#if(?:(n?)def (\w+)$| (!?)defined\((\w+)\)(?:$| &&))/;

/** Resolves each conditional that hangs on one of the known macros, and keeps all others. */
export function resolveConditionals(text: string, known: Readonly<Record<string, boolean>>): string {
  // For each open conditional, whether its current branch is taken; undefined if that is left to the compiler.
  const open: (boolean | undefined)[] = [];
  const isKept = (line: string): boolean => {
    let isResolved = false;
    if (line.startsWith('#if')) {
      const [, ifNot, tested, not, name = tested] = CONDITION.exec(line) ?? [];
      open.push(Object.hasOwn(known, name) ? known[name] !== !!(ifNot || not) : undefined);
      isResolved = open.at(-1) !== undefined;
    } else if (line.startsWith('#else') && open.at(-1) !== undefined) {
      open.push(!open.pop());
      isResolved = true;
    } else if (line.startsWith('#endif')) isResolved = open.pop() !== undefined;
    return !isResolved && !open.includes(false);
  };
  return text.split('\n').filter(isKept).join('\n');
}

/** The project, with support headers that are in its dialect. */
export function withOwnHeaders(project: Project): Project {
  const known: Record<string, boolean> =
    project.sycl?.dialect === 'standard' ? { PW_STANDARD: true, __NVPTX__: false } : { PW_STANDARD: false };
  return { ...project, readResource: (path) => resolveConditionals(project.readResource(path), known) };
}
