import type { Edit } from './types';

/** Collects one file's edits in any order. Rules replace the smallest ranges, so that inner edits stand. */
export class EditList {
  private readonly edits: Edit[] = [];

  get size(): number {
    return this.edits.length;
  }

  replace(start: number, end: number, text: string, rule: string): void {
    this.edits.push({ start, end, text, rule });
  }

  /** Insertions at one place keep the order in which they were made, ahead of a replacement that starts there. */
  insert(at: number, text: string, rule: string): void {
    this.replace(at, at, text, rule);
  }

  /** Inserts ahead of every other edit at that place, as a whole line must. */
  insertFirst(at: number, text: string, rule: string): void {
    this.edits.unshift({ start: at, end: at, text, rule });
  }

  /** Takes back an edit that `finish` returned. */
  discard(edit: Edit): void {
    this.edits.splice(this.edits.indexOf(edit), 1);
  }

  /** The edits in order. One that starts inside a replaced range is dropped; of two on one range, the first stands. */
  finish(): Edit[] {
    const isInsertion = (edit: Edit): number => Number(edit.start === edit.end);
    this.edits.sort((a, b) => a.start - b.start || isInsertion(b) - isInsertion(a) || b.end - a.end);
    let reached = 0;
    return this.edits.filter((edit) => {
      if (edit.start < reached) return false;
      reached = edit.end;
      return true;
    });
  }
}

export function applyEdits(source: string, edits: readonly Edit[]): string {
  let output = '';
  let reached = 0;
  for (const edit of edits) {
    output += source.slice(reached, edit.start) + edit.text;
    reached = edit.end;
  }
  return output + source.slice(reached);
}
