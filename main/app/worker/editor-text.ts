// Between a file's bytes, held as Latin-1, and the text that the editor shows. Each direction undoes the other.
import type { TextFormat } from '../../../preload/types';

const BOM = '\xef\xbb\xbf';
const UTF8_OR_BYTE =
  /((?:[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2})+)|[\x80-\xff]/g;
/** A byte that is not UTF-8 stands in the editor as the lone surrogate of this number plus its own. */
const RAW_BYTE = 0xdc00;

/** A file with mixed line ends keeps its carriage returns in the text. */
export function formatOf(bytes: string): TextFormat {
  return { bom: bytes.startsWith(BOM), crlf: bytes.includes('\r\n') && !/(?<!\r)\n/.test(bytes) };
}

export function toEditorText(bytes: string, { bom, crlf } = formatOf(bytes)): string {
  const body = bom ? bytes.slice(BOM.length) : bytes;
  return (crlf ? body.replaceAll('\r\n', '\n') : body).replace(UTF8_OR_BYTE, (byte, utf8?: string) =>
    utf8 ? Buffer.from(utf8, 'latin1').toString() : String.fromCharCode(RAW_BYTE + byte.charCodeAt(0)),
  );
}

export function fromEditorText(text: string, { bom, crlf }: TextFormat): string {
  const bytes = text.replace(/([\udc80-\udcff])|[\x80-\udc7f\udd00-\u{10ffff}]+/gu, (run, raw?: string) =>
    raw ? String.fromCharCode(raw.charCodeAt(0) - RAW_BYTE) : Buffer.from(run).toString('latin1'),
  );
  return (bom ? BOM : '') + (crlf ? bytes.replaceAll('\n', '\r\n') : bytes);
}
