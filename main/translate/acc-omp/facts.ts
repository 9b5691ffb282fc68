import type { Step } from '../loops/model';

const SENTINEL = String.raw`(?:\$acc|\bacc)[ \t]+`;
/** The rest of a directive, over its continuation lines. */
const REST = String.raw`(?:.*[&\\][ \t]*\r?\n)*.*(?:\r?\n[!c*]\$acc[^\s0].*)*`;
const PLACES_DATA = /\bacc[ \t]+(?:enter[ \t]+data|data|declare)\b|\bacc_(?:p?copyin|p?create|map_data)/gi;

/** What holds for the project as a whole. It is read from the raw text, so a name may be listed that only looks the part. */
export class ProjectFacts {
  /** Parsed list items, which repeat often. */
  readonly shapes = new Map<string, unknown>();
  private readonly names = new Map<string, ReadonlySet<string>>();
  private parallelRoutines: boolean | undefined;
  private dataPlaces: number | undefined;

  /** `texts` are the files that use OpenACC. */
  constructor(
    private readonly texts: readonly string[],
    readonly renames: ReadonlyMap<string, string>,
  ) {}

  /** Whether any device routine may hold parallel loops. */
  get hasParallelRoutines(): boolean {
    return (this.parallelRoutines ??= this.texts.some((text) => /\broutine\b.*\b(?:gang|worker|vector)\b/i.test(text)));
  }

  /** The names in `declare` directives, in lower case. */
  get declaredNames(): ReadonlySet<string> {
    return this.namesIn('declare');
  }

  /** The names in `data` and `enter data` directives, in lower case. */
  get enteredNames(): ReadonlySet<string> {
    return this.namesIn('(?:enter[ \\t]+)?data');
  }

  /** Whether anything outside one procedure puts data on the device. */
  mapsDataOutside(text: string, { start, end }: Step): boolean {
    const count = (within: string): number => within.match(PLACES_DATA)?.length ?? 0;
    this.dataPlaces ??= this.texts.reduce((total, one) => total + count(one), 0);
    return this.dataPlaces > count(text.slice(start, end));
  }

  private namesIn(directive: string): ReadonlySet<string> {
    if (!this.names.has(directive)) {
      const pattern = new RegExp(`${SENTINEL}${directive}\\b(${REST})`, 'gi');
      const lists = this.texts.flatMap((text) =>
        [...text.matchAll(pattern)].map((match) => match[1].replace(/\[[^\]]*\]/g, '')),
      );
      this.names.set(directive, new Set(lists.join(' ').toLowerCase().match(/\w+/g)));
    }
    return this.names.get(directive)!;
  }
}
