import type { Procedure, Step } from '../loops/model';
import { spellerFor } from '../openmp/directive';
import { isAssumedSize, type Variable } from '../syntax/variables';
import { Aliases, isVector } from './aliases';
import { Allocations } from './allocations';
import type { Program } from './program';

/** All of an array, as a clause names it. */
export interface Section {
  text: string;
  /** For a `std::vector`: the pointer to its elements, and the statement that declares it. */
  pointer?: { name: string; declaration: string };
}

/** A name of the form `base_suffix` that means nothing yet in a file. */
export function freshName(base: string, suffix: string, text: string): string {
  let name = `${base}_${suffix}`;
  while (text.includes(name)) name += '_';
  return name;
}

export class Sections {
  readonly aliases: Aliases;
  private readonly allocations: Allocations;

  constructor(readonly program: Program) {
    this.aliases = new Aliases(program);
    this.allocations = new Allocations(program, this.aliases);
  }

  /** Undefined if its size is not known at that statement, or if it is not one block of memory. */
  wholeOf(variable: Variable, procedure: Procedure, step: Step): Section | undefined {
    const { name, shape, bounds, indirections, element } = variable;
    const file = this.program.fileOf(procedure);
    if (file.isFortran) return isAssumedSize(variable) ? undefined : { text: spellerFor(file)(name) };
    if (isVector(variable)) {
      if (/^bool$|\*|vector|string|map|list/.test(element ?? 'bool')) return undefined;
      const pointer = freshName(name, 'data', file.text);
      return {
        text: `${pointer}[0:${name}.size()]`,
        pointer: { name: pointer, declaration: `auto *${pointer} = ${name}.data();` },
      };
    }
    if (indirections > (bounds.length > 0 ? 0 : 1) || variable.type === 'vector') return undefined;
    if (shape === 'array') return { text: name };
    const count = this.allocations.countAt(variable, procedure, step);
    return count ? { text: `${name}[0:${count}]` } : undefined;
  }
}
