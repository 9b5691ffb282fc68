import { pathToFileURL } from 'node:url';
import { conflictsOf, type Port, type TargetDescription } from '../port';

const LEVELS = { blocker: 'error', check: 'warning', tip: 'note' };
const CONFLICT = 'conflict';

function location(base: string, file: string, line = 1): object {
  const uri = file.split('/').map(encodeURIComponent).join('/');
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: base }, region: { startLine: line } } };
}

/** In a SARIF message, square brackets make a link and braces a placeholder. */
const message = (text: string): object => ({ text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') });

/** SARIF 2.1.0. Notes point into the source, and conflicts into the port. */
export function sarifReport(port: Port, { notes: kinds }: TargetDescription): string {
  const { directory, manifest } = port;
  const conflicts = conflictsOf(port);
  const rules = [...new Set(manifest.notes.map(({ code }) => code))].map((id) => ({
    id,
    shortDescription: { text: kinds[id]?.title ?? id },
    help: kinds[id] && { text: kinds[id].advice },
  }));
  if (conflicts.length > 0) {
    rules.push({
      id: CONFLICT,
      shortDescription: { text: 'A conflict' },
      help: { text: 'Choose between the two versions.' },
    });
  }
  const results = [
    ...manifest.notes.map((note) => ({
      ruleId: note.code,
      level: LEVELS[note.severity],
      message: message(note.message),
      locations: [location('SOURCE', note.file, note.line)],
    })),
    ...conflicts.map((one) => ({
      ruleId: CONFLICT,
      level: 'error',
      message: message(one.message),
      locations: [location('PORT', one.file)],
    })),
  ];
  const base = (folder: string): object => ({ uri: pathToFileURL(`${folder}/`).href });
  const run = {
    tool: { driver: { name: 'Portwright', rules } },
    originalUriBaseIds: { SOURCE: base(manifest.root), PORT: base(directory) },
    results,
  };
  return `${JSON.stringify({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }, null, 2)}\n`;
}
