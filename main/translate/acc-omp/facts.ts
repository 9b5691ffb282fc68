import { remembered } from '../../lists';
import { languageOf } from '../languages';
import type { Step } from '../loops/model';
import { readShape } from './items';
import type { AccDirective } from './parse';
import { reshapedNamesIn, swappedNamesIn } from './swaps';

/** The rest of a directive, over its continuation lines. */
const REST = String.raw`(?:.*[&\\][ \t]*\r?\n)*.*(?:\r?\n[!c*]\$acc[^\s0].*)*`;
const PLACES_DATA = /\bacc[ \t]+(?:enter[ \t]+data|data|declare)\b|\bacc_(?:p?copyin|p?create|map_data)/gi;
// These start with their rarest word, which makes the search several times faster.
const DECLARE = new RegExp(String.raw`declare\b(?<=\bacc[ \t]+declare)(${REST})`, 'gi');
const DATA = new RegExp(String.raw`data\b(?<=\bacc[ \t]+(?:enter[ \t]+)?data)(${REST})`, 'gi');
const OPENACC_FLAG = /-(?:acc|fopenacc|h ?acc)\b/;
const OPENMP_FLAG = /-(?:mp|[fq]openmp|h ?omp)\b/;
const BINDING_OR_CALL = new RegExp(
  String.raw`procedure\b(?<=^[ \t]*(?:module[ \t]+)?procedure).*|call[ \t](?<=\bcall.)${REST}`,
  'gim',
);

/** What holds for the project as a whole. It is read from the raw text, so a name may be listed that only looks the part. */
export class ProjectFacts {
  /** By their text, since items repeat often. */
  readonly cShape = remembered((text) => readShape(text, false));
  readonly fortranShape = remembered((text) => readShape(text, true));
  private declared: ReadonlySet<string> | undefined = undefined;
  private entered: ReadonlySet<string> | undefined = undefined;
  private swapped: ReadonlySet<string> | undefined = undefined;
  private reshaped: ReadonlySet<string> | undefined = undefined;
  private takersOfResidents: ReadonlySet<string> | undefined = undefined;
  private withThreads: boolean | undefined = undefined;
  private parallelRoutines: boolean | undefined = undefined;
  private dataPlaces: number | undefined = undefined;

  /** `texts` are the files that use OpenACC. */
  constructor(
    private readonly texts: readonly string[],
    private readonly fortranTexts: readonly string[],
    readonly renames: ReadonlyMap<string, string>,
    /** Whether any file has `_Pragma`. */
    readonly hasPragmaOperators: boolean,
    readonly directive: (text: string) => AccDirective,
    private readonly projectTexts: ReadonlyMap<string, string>,
  ) {}

  /** Whether a line of a build file switches on both OpenACC and OpenMP. */
  get isBuiltWithThreads(): boolean {
    const hasBoth = (line: string): boolean => OPENACC_FLAG.test(line) && OPENMP_FLAG.test(line);
    return (this.withThreads ??= [...this.projectTexts].some(
      ([path, text]) => /make/.test(languageOf(path) ?? '') && text.split('\n').some(hasBoth),
    ));
  }

  /** Whether any device routine may hold parallel loops. */
  get hasParallelRoutines(): boolean {
    return (this.parallelRoutines ??= this.texts.some((text) => /\broutine\b.*\b(?:gang|worker|vector)\b/i.test(text)));
  }

  /** Whether a Fortran procedure may be handed a component or a declared variable, directly or by another name. */
  mayGetResidentArguments(procedure: string): boolean {
    return (this.takersOfResidents ??= this.findTakersOfResidents()).has(procedure);
  }

  /** The names in `declare` directives, in lower case. */
  get declaredNames(): ReadonlySet<string> {
    return (this.declared ??= this.namesIn(DECLARE));
  }

  /** The names in `data` and `enter data` directives, in lower case. */
  get enteredNames(): ReadonlySet<string> {
    return (this.entered ??= this.namesIn(DATA));
  }

  get swappedNames(): ReadonlySet<string> {
    return (this.swapped ??= swappedNamesIn(this.fortranTexts));
  }

  get reshapedNames(): ReadonlySet<string> {
    return (this.reshaped ??= reshapedNamesIn(this.fortranTexts));
  }

  /** Whether anything outside one procedure puts data on the device. */
  mapsDataOutside(text: string, { start, end }: Step): boolean {
    const count = (within: string): number => within.match(PLACES_DATA)?.length ?? 0;
    this.dataPlaces ??= this.texts.reduce((total, one) => total + count(one), 0);
    return this.dataPlaces > count(text.slice(start, end));
  }

  private findTakersOfResidents(): ReadonlySet<string> {
    const names = new Set<string>();
    const isResident = (word: string): boolean => word === '%' || this.declaredNames.has(word);
    for (const statement of this.fortranTexts.flatMap((text) => text.match(BINDING_OR_CALL) ?? [])) {
      const [keyword, ...words] = statement.toLowerCase().match(/%|\w+/g)!;
      if (keyword === 'procedure') words.forEach((word) => names.add(word));
      else if (words.some(isResident)) names.add(words[0]);
    }
    return names;
  }

  private namesIn(directive: RegExp): ReadonlySet<string> {
    const lists = new Set<string>();
    this.texts.forEach((text) => {
      for (let match = directive.exec(text); match; match = directive.exec(text)) lists.add(match[1]);
    });
    const bare = Array.from(lists, (list) => list.replace(/\[[^\]]*\]/g, ''));
    return new Set(bare.join(' ').toLowerCase().match(/\w+/g));
  }
}
