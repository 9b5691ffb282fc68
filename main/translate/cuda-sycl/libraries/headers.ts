// #include <cublas_v2.h>  ->  #include "portwright/linear_algebra.hpp"
// A library's counterpart is included where the library was, so a build that leaves it out needs neither.
import { posix } from 'node:path';
import type { FilePort, Site } from '../file-port';
import { removeDirective } from '../rules/directives';
import { LIBRARIES } from './ported';

/** Whether a topic is a library's that the file is not compiled with. */
export function lacksLibrary({ port }: Site, topic: string): boolean {
  const library = LIBRARIES.find(({ topics }) => topics.includes(topic));
  return !!library && !port.context.seesInclude(port.file, library.header);
}

function replaceIncludes(port: FilePort, folder: string): void {
  const { file, context } = port;
  const conditions = file.source.directives.filter(({ name }) => /^(?:if|el|endif)/.test(name));
  for (const { name, directive } of file.outsideIncludes) {
    const library = LIBRARIES.find(({ header }) => header.test(name));
    if (!library) continue;
    port.topics.add(library.front);
    const branch = conditions.findLastIndex(({ start }) => start < directive.start);
    if (port.isRepeat(`${library.front} ${branch}`)) removeDirective(port, directive, 'sycl.include');
    else {
      const path = posix.relative(posix.dirname(context.project.outputPath(file.path)), `${folder}/${library.front}`);
      port.edits.replace(directive.tokens.start(0), directive.tokens.end(0), `"${path}"`, 'sycl.library');
    }
  }
}

/** Whether a topic reaches a port through a library's front header, and not through the support header. */
export const isLibraryTopic = (topic: string): boolean =>
  LIBRARIES.some(({ front, topics }) => topic === front || topics.includes(topic));

/** Ports the `#include`s of libraries, and returns the topics that each front header must include. */
export function includeLibraries(ports: readonly FilePort[], folder: string): Map<string, string[]> {
  for (const port of ports) {
    replaceIncludes(port, folder);
    if ([...port.topics].some(isLibraryTopic)) port.topics.add('errors');
  }
  const isUsed = (topic: string): boolean => ports.some(({ topics }) => topics.has(topic));
  return new Map(
    LIBRARIES.filter(({ front }) => isUsed(front)).map(({ front, topics }) => [
      `${folder}/${front}`,
      topics.filter(isUsed),
    ]),
  );
}
