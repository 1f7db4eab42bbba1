// Evidence that nobody could take for real, and small enough to make hundreds of at each first start.
import { encode } from 'fast-png';

/** Without what a PDF's strings reserve, or its built-in font lacks. */
const plain = (text: string) => text.normalize('NFD').replace(/[^\w .,:'-]/g, '');

/** A page of text. The reports' renderer would take seconds for them all. */
export function sheetOf(lines: string[]): Buffer {
  const shown = [...lines, '', 'Invented for the demo. It proves nothing.'].map(
    (line) => `(${plain(line)})'`,
  );
  const content = `BT /F 12 Tf 18 TL 30 190 Td ${shown.join(' ')} ET`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 420 210]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>',
    `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>',
  ];

  let [body, offsets] = ['%PDF-1.4\n', '0000000000 65535 f \n'];
  for (const [index, object] of objects.entries()) {
    offsets += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const size = objects.length + 1;
  const trailer = `trailer\n<</Size ${size}/Root 1 0 R>>\nstartxref\n${body.length}\n%%EOF\n`;
  return Buffer.from(`${body}xref\n0 ${size}\n${offsets}${trailer}`);
}

/** Each digit is a colour of the palette. */
const TERMINAL = [
  '00000000000',
  '00111111100',
  '00122222100',
  '00122222100',
  '00111111100',
  '00101010100',
  '00111111100',
  '00101010100',
  '00111111100',
  '00111111100',
  '00000000000',
];
const PALETTE = [
  [241, 243, 245],
  [52, 58, 64],
  [140, 233, 154],
];
const CELL_PIXELS = 12;

/** A drawing of a card terminal, as a PNG. */
export function terminalPicture(): Buffer {
  const side = TERMINAL.length * CELL_PIXELS;
  const cells = Array.from({ length: side }, (_, pixel) => Math.floor(pixel / CELL_PIXELS));
  const data = Uint8Array.from(
    cells.flatMap((row) => cells.map((column) => Number(TERMINAL[row]?.[column]))),
  );
  return Buffer.from(encode({ width: side, height: side, channels: 1, palette: PALETTE, data }));
}
