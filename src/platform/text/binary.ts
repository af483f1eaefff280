/** How files that people upload by mistake begin, read as Latin-1. */
const SIGNATURES: readonly (readonly [start: string | RegExp, kind: string])[] = [
  ['PK\x03\x04', 'a zip archive or an Office document (.zip, .xlsx, .docx, .ods)'],
  ['PK\x05\x06', 'an empty zip archive'],
  ['\xD0\xCF\x11\xE0', 'an old Office document (.xls, .doc)'],
  ['%PDF-', 'a PDF document'],
  ['{\\rtf', 'a rich text (RTF) document'],
  ['\x89PNG', 'a PNG image'],
  ['\xFF\xD8\xFF', 'a JPEG image'],
  [/^GIF8[79]a/, 'a GIF image'],
  [/^RIFF.{4}WEBP/s, 'a WebP image'],
  ['\x1F\x8B', 'a gzip archive'],
  ['7z\xBC\xAF', 'a 7z archive'],
  ['Rar!\x1A', 'a RAR archive'],
  [/^.{257}ustar[\0 ]/s, 'a tar archive'],
  ['SQLite format 3\0', 'an SQLite database'],
  ['\x7FELF', 'a program'],
];

const SAMPLE_LENGTH = 4096;

/** What the file is, if it starts like a well-known format that is not plain text. */
export function binaryKind(bytes: Buffer): string | undefined {
  const head = bytes.toString('latin1', 0, SAMPLE_LENGTH);
  return SIGNATURES.find(([start]) =>
    typeof start === 'string' ? head.startsWith(start) : start.test(head),
  )?.[1];
}

/** Text may hold a stray control character or two; compressed or random data is a tenth of them. */
export function isFullOfControls(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const controls = sample.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  return controls > 2 && controls > sample.length / 20;
}
