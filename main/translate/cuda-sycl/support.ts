import { posix } from 'node:path';
import { CORE_HEADER } from '../catalogue';
import { reachable } from '../cuda/source-file';
import { languageOf } from '../languages';
import { hasIncludeGuard } from '../syntax/c-lexer';
import { lineStart } from '../syntax/lines';
import type { Project } from '../types';
import { macroGuards } from './command-line-macros';
import type { FilePort } from './file-port';
import { includeLibraries, isLibraryTopic } from './libraries/headers';
import { isForC } from './rules/c-callers';
import { API_LEVEL, DEVICE_LEVEL, removeDirective } from './rules/directives';
import { INDEX_BOUNDS } from './rules/index-bounds';
import { VARIABLE_SHIFTS } from './rules/shift-counts';

const FOLDER = 'portwright';
const ENTRY = `${FOLDER}/portwright.hpp`;
/** Facts about the project that rules record beside the topics, and that name no header. */
const FLAGS = new Set(['dynamic_local_memory', 'kernel_source', 'rows', INDEX_BOUNDS, VARIABLE_SHIFTS]);

/** Where the support header goes: ahead of everything but comments and an include guard. */
function firstPlace({ file }: FilePort): number {
  const { text, code, directives } = file.source;
  const [first] = directives;
  let next = 0;
  if (first?.position === 0 && first.name === 'pragma' && first.tokens.at(0) === 'once') next = 1;
  else if (hasIncludeGuard(file.source)) next = 2;
  const start = Math.min(directives[next]?.start ?? text.length, code.length > 0 ? code.start(0) : text.length);
  if (next > 0) return Math.min(start, text.indexOf('\n', directives[next - 1].end) + 1 || text.length);
  // A comment that stands right above code is about that code.
  const head = text.slice(0, start);
  const blankLine = start === directives[0]?.start ? -1 : head.search(/\n\r?\n(?![^]*\n\r?\n)/);
  const afterBlank = head.indexOf('\n', blankLine + 1) + 1;
  if (blankLine >= 0 && head.lastIndexOf('/*', afterBlank) <= head.lastIndexOf('*/', afterBlank)) return afterBlank;
  return /^[ \t]*$/.test(text.slice(lineStart(text, start), start)) ? lineStart(text, start) : start;
}

function includeSupport(port: FilePort, marksKernelSource: boolean): void {
  const { file, context, lineEnd } = port;
  const include = (header: string): string =>
    `#include "${posix.relative(posix.dirname(context.project.outputPath(file.path)), header)}"`;
  const isKernelSource = marksKernelSource && context.index.cudaFiles.has(file) && languageOf(file.path) !== 'c-header';
  let lines = [...(isKernelSource ? ['#define PW_KERNEL_SOURCE 1'] : []), include(ENTRY), ...[...port.usings].sort()];
  if (context.cFiles.has(file)) {
    const forC = [...port.topics]
      .filter(isForC)
      .sort()
      .map((topic) => include(`${FOLDER}/${topic}.h`));
    lines = file.includedBy.size === 0 ? forC : ['#ifdef __cplusplus', ...lines, '#endif', ...forC];
  }
  port.edits.insert(firstPlace(port), lines.join(lineEnd) + lineEnd, 'sycl.include');
}

function entryHeader(project: Project, topics: ReadonlySet<string>, template = 'portwright'): string {
  const usesSubGroups = topics.has('sub_group') || topics.has('groups');
  const fields: Record<string, string | number | boolean> = {
    API_LEVEL,
    DEVICE_LEVEL,
    SUB_GROUPS: usesSubGroups,
    FLAT_WORK_GROUPS: usesSubGroups && (topics.has('rows') || topics.has('groups')),
    DYNAMIC_LOCAL_MEMORY: topics.has('dynamic_local_memory'),
    DEVICE_GLOBALS: ['globals', 'texture_references', 'device_clock'].some((topic) => topics.has(topic)),
    INDEX_BOUNDS: topics.has(INDEX_BOUNDS),
    VARIABLE_SHIFTS: topics.has(VARIABLE_SHIFTS),
    ...macroGuards(project),
    INCLUDES: [...topics]
      .filter((topic) => !FLAGS.has(topic))
      .sort()
      .map((topic) => `#include "${topic}.${isForC(topic) ? 'h' : 'hpp'}"`)
      .join('\n'),
  };
  return project.readResource(`sycl/${template}.hpp.in`).replace(/@(\w+)@/g, (_, name: string) => String(fields[name]));
}

/** Puts the support header at the top of each file that needs it, and returns the headers that the port gets. */
export function addSupport(project: Project, ports: readonly FilePort[]): Map<string, string> {
  for (const port of ports) {
    for (const { name, directive } of port.file.outsideIncludes) {
      if (!CORE_HEADER.test(name)) continue;
      removeDirective(port, directive, 'sycl.include');
      if (!port.file.isDead(directive.start) && languageOf(port.file.path) !== 'c') port.topics.add('errors');
    }
  }
  const libraries = includeLibraries(ports, FOLDER);
  const needsSupport = ({ topics }: FilePort): boolean => [...topics].some((topic) => !FLAGS.has(topic));
  const topics = new Set(ports.flatMap((port) => [...port.topics]).filter((topic) => !isLibraryTopic(topic)));
  const users = ports.filter(needsSupport).map(({ file }) => file);
  // nvcc gives every CUDA file the C library's headers, and the file may count on them.
  const above = reachable(
    [
      ...users,
      ...ports
        .filter((port) => port.edits.size > 0 && port.context.index.cudaFiles.has(port.file))
        .map(({ file }) => file),
    ],
    'includedBy',
  );
  const testsKernelSource = reachable(
    ports.filter((port) => port.topics.has('kernel_source')).map(({ file }) => file),
    'includedBy',
  );
  let isUsed = false;
  for (const port of ports) {
    const { file } = port;
    const isUnit = file.includedBy.size === 0 && languageOf(file.path) !== 'c-header';
    if (
      isUnit && port.context.cFiles.has(file)
        ? [...port.topics].some(isForC)
        : needsSupport(port) || (isUnit && above.has(file))
    ) {
      includeSupport(port, testsKernelSource.has(file));
      isUsed = true;
    }
  }
  const added = new Map<string, string>();
  if (!isUsed) return added;
  added.set(ENTRY, entryHeader(project, topics));
  for (const [path, used] of libraries) added.set(path, entryHeader(project, new Set(used), 'library'));
  for (const text of added.values()) {
    for (const [, name] of text.matchAll(/^#include "(.+)"/gm)) {
      if (!added.has(`${FOLDER}/${name}`)) added.set(`${FOLDER}/${name}`, project.readResource(`sycl/${name}`));
    }
  }
  return added;
}
