import { firstAfter } from './spans';

export interface PreprocessorLine {
  /** `if`, `else`, `define` and so on. */
  name: string;
  start: number;
  end: number;
}

/** One branch of an `#if`. */
export interface Branch {
  /** The `#if` and each `#elif` or `#else` up to this branch's own. */
  lines: PreprocessorLine[];
  parent: Branch | undefined;
}

/** Says which `#if` branches hold an offset. */
export class Conditionals {
  private readonly changes: { start: number; branch: Branch | undefined }[] = [];

  constructor(lines: readonly PreprocessorLine[]) {
    let branch: Branch | undefined;
    for (const line of lines) {
      if (line.name.startsWith('if')) branch = { lines: [line], parent: branch };
      else if (branch && line.name.startsWith('el')) branch = { lines: [...branch.lines, line], parent: branch.parent };
      else if (branch && line.name === 'endif') branch = branch.parent;
      else continue;
      this.changes.push({ start: line.end, branch });
    }
  }

  innermost(offset: number): Branch | undefined {
    const count = firstAfter(this.changes, offset);
    return count > 0 ? this.changes[count - 1].branch : undefined;
  }

  /** Outermost first. */
  around(offset: number): Branch[] {
    const branches: Branch[] = [];
    for (let branch = this.innermost(offset); branch; branch = branch.parent) branches.push(branch);
    return branches.reverse();
  }

  /** Whether no build compiles both offsets. */
  exclusive(one: number, other: number): boolean {
    if (this.innermost(one) === this.innermost(other)) return false;
    const others = this.around(other);
    return this.around(one).some(
      (branch, depth) => branch !== others[depth] && branch.lines[0] === others[depth]?.lines[0],
    );
  }
}
