import { isCFamily, languageOf } from '../languages';
import { lexC } from '../syntax/c-lexer';
import { isFixedForm, readFortran } from '../syntax/fortran-statements';
import type { Edit } from '../types';
import { type Place, Writer } from './writer';

/** The edits that the user's project rules make in one file's code. */
export function projectRuleEdits(path: string, text: string, renames: ReadonlyMap<string, string>): Edit[] {
  const language = languageOf(path);
  const isFixed = language === 'fortran' && isFixedForm(path, text);
  const writer = new Writer(text, language !== 'fortran' ? 'c' : isFixed ? 'fixed' : 'free');
  const rename = (place: Place, name: string | undefined): void => {
    if (name !== undefined) writer.replaceWords(place, name, 'project-rule');
  };
  if (isCFamily(language)) {
    const { code, directives } = lexC(text);
    for (const tokens of [code, ...directives.filter(({ name }) => name !== 'include').map((line) => line.tokens)]) {
      tokens.words.forEach((word, at) => rename({ start: tokens.start(at), end: tokens.end(at) }, renames.get(word)));
    }
  } else if (language === 'fortran') {
    const folded = new Map([...renames].map(([name, replacement]) => [name.toLowerCase(), replacement]));
    for (const statement of readFortran(text, isFixed).statements) {
      statement.tokens.words.forEach((word, at) =>
        rename(statement.placeOf({ from: at, to: at + 1 }), folded.get(word)),
      );
    }
  }
  return writer.finish();
}

/** Applies the rules to text that another rule wrote, such as a clause that lists a renamed variable. */
export function renamedIn(text: string, renames: ReadonlyMap<string, string>): string {
  return text.replace(/\w+/g, (word) => renames.get(word) ?? word);
}
