import { tableOf } from '../port/files';
import type { Finding } from './types';

/** Counts files and lines under names. A line counts once under each name. */
export class Findings {
  private readonly byName = new Map<string, Finding>();

  /** A file's lines must come in order. */
  add(named: Pick<Finding, 'name' | 'counterparts'>, file: string, line: number): void {
    let finding = this.byName.get(named.name);
    if (!finding) this.byName.set(named.name, (finding = { ...named, files: 0, lines: 0, places: tableOf() }));
    if (!(file in finding.places)) finding.files++;
    const lines = (finding.places[file] ??= []);
    if (lines.at(-1) === line) return;
    lines.push(line);
    finding.lines++;
  }

  /** The largest first. */
  list(): Finding[] {
    return [...this.byName.values()].sort((a, b) => b.lines - a.lines || (a.name < b.name ? -1 : 1));
  }
}
