// What the standard libraries' calls change. No variable can have the name of one of these states.
import type { FunctionOutline } from '../../syntax/outline';
import { wordSet } from '../../syntax/spans';
import { NONE, type Tokens } from '../../syntax/tokens';
import type { Region } from '../source-file';

export const [RANDOM, INPUT] = ['<random>', '<input>'];

const each = (names: string, state: string): [string, string][] => names.split(' ').map((name) => [name, state]);

/** The functions that give something new each time. */
export const SOURCES = new Map([
  ...each('rand rand_r random drand48 lrand48 mrand48', RANDOM),
  ...each('getchar getc fgetc fgets getline fread scanf fscanf strtok strtok_r strsep', INPUT),
]);
export const STANDARD_INPUT = 'cin';

/** Members of containers and streams that change their object. */
export const CHANGING_MEMBERS = wordSet('pop pop_back pop_front push push_back emplace_back read');

export const RANDOM_TYPES: ReadonlySet<string> = new Set([
  ...['mt19937', 'mt19937_64', 'minstd_rand', 'minstd_rand0', 'default_random_engine'],
  ...'uniform_int uniform_real normal lognormal bernoulli binomial poisson exponential gamma discrete'
    .split(' ')
    .map((kind) => `${kind}_distribution`),
]);

/** A generator that is long, or from another library, shows only in its name. `operand` is none. */
export const NAMES_GENERATOR = /(?<![a-z])rand|Rand|RAND|^[a-z]{1,2}rand/;

/** Whether the initialiser that starts at `from` is `= std::mt19937(...)`, `= std::bind(...)` or the like. */
export function makesGenerator(tokens: Tokens, from: number): boolean {
  const name = tokens.at(tokens.at(from + 2) === '::' ? from + 3 : from + 1);
  return name === 'bind' || RANDOM_TYPES.has(name);
}

/** Outside functions, `std::mt19937 engine(seed);` reads as a prototype. */
export function isGeneratorVariable({ tokens }: Region, { body, nameIndex }: FunctionOutline): boolean {
  if (body !== NONE) return false;
  return RANDOM_TYPES.has(
    tokens.at((tokens.at(nameIndex - 1) === '>' ? tokens.openingAngle(nameIndex - 1) : nameIndex) - 1),
  );
}
