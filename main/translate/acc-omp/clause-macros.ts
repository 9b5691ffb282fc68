// Macros that stand for clauses, as in `!$acc parallel loop ON_QUEUE(1)`.
import { remembered } from '../../lists';
import { wholeOf } from '../loops/expressions';
import { lexC } from '../syntax/c-lexer';
import { expandOnce, type MacroDefinition, macrosOf } from '../syntax/c-macros';
import { wordSet } from '../syntax/spans';
import { Blocked } from './notes';
import { type AccDirective, parseDirective, UnknownClause } from './parse';

/** Definitions may differ in these, since the port is the same without them. */
const TUNING = wordSet('async wait default num_workers vector_length');
const MOST_READINGS = 64;

const essenceOf = ({ name, argument, clauses }: AccDirective): string =>
  JSON.stringify([name, argument, clauses.filter((clause) => !TUNING.has(clause.name))]);

/** Reads directives, with the macros that any of the texts define put in for words that are no clause. */
export function directiveReader(texts: readonly string[]): (text: string) => AccDirective {
  const definitionsOf = remembered((name): readonly MacroDefinition[] => {
    const line = new RegExp(String.raw`#[ \t]*define[ \t]+${name}\b(?:.*\\\r?\n)*.*`, 'g');
    const lines = new Set(texts.flatMap((text) => text.match(line) ?? []));
    return macrosOf(lexC([...lines].join('\n')).directives).get(name) ?? [];
  });

  return remembered((written) => {
    const readings: AccDirective[] = [];
    const pending = [written];
    for (const text of pending) {
      try {
        readings.push(parseDirective(text));
      } catch (error) {
        if (!(error instanceof UnknownClause) || pending.length > MOST_READINGS) throw error;
        const { code } = lexC(text);
        const expansions = definitionsOf(error.word).flatMap(
          (macro) => expandOnce(code, wholeOf(code), (name) => (name === macro.name ? macro : undefined)) ?? [],
        );
        if (expansions.length === 0) throw error;
        pending.push(...expansions);
      }
    }
    if (new Set(readings.map(essenceOf)).size > 1)
      throw new Blocked('A macro among its clauses has definitions that ask for different things.', 'acc-macro');
    return readings.reduce((plainest, one) => (one.clauses.length < plainest.clauses.length ? one : plainest));
  });
}
