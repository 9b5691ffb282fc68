import { isCFamily, languageOf } from '../languages';
import { lexC } from '../syntax/c-lexer';
import { isFixedForm, readFortran } from '../syntax/fortran-statements';
import type { Edit } from '../types';
import { Writer } from './writer';

/** The edits that the user's project rules make in one file's code. */
export function projectRuleEdits(path: string, text: string, renames: ReadonlyMap<string, string>): Edit[] {
  const language = languageOf(path);
  const isFixed = language === 'fortran' && isFixedForm(path, text);
  const writer = new Writer(text, language !== 'fortran' ? 'c' : isFixed ? 'fixed' : 'free');
  const rename = (start: number, end: number, name: string | undefined): void => {
    if (name !== undefined) writer.replaceWords({ start, end }, name, 'project-rule');
  };
  if (isCFamily(language)) {
    const { code, directives } = lexC(text);
    for (const tokens of [code, ...directives.filter(({ name }) => name !== 'include').map((line) => line.tokens)]) {
      tokens.words.forEach((word, at) => rename(tokens.start(at), tokens.end(at), renames.get(word)));
    }
  } else if (language === 'fortran') {
    const folded = new Map([...renames].map(([name, replacement]) => [name.toLowerCase(), replacement]));
    for (const statement of readFortran(text, isFixed).statements) {
      const { tokens } = statement;
      tokens.words.forEach((word, at) =>
        rename(statement.offsetOf(tokens.start(at)), statement.offsetOf(tokens.end(at) - 1) + 1, folded.get(word)),
      );
    }
  }
  return writer.finish();
}

/** Applies the rules to text that another rule wrote, such as a clause that lists a renamed variable. */
export function renamedIn(text: string, renames: ReadonlyMap<string, string>): string {
  return text.replace(/\w+/g, (word) => renames.get(word) ?? word);
}
