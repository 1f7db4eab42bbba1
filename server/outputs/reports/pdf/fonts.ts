import regularFile from '@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf?inline';
import boldFile from '@expo-google-fonts/inter/600SemiBold/Inter_600SemiBold.ttf?inline';
import { create, type Font } from 'fontkit';
import { cacheLayouts } from './layouts.ts';

/** The files are inlined in the bundle, so they are found wherever it runs. Parsing is slow, so it is done once. */
function openFont(dataUrl: string): Font {
  const font = create(Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64'));
  if (!('layout' in font)) throw new Error('The report font is a collection of fonts.');

  // Preload every glyph. fontkit caches a glyph with the character of its first lookup, so one first loaded as
  // part of "é" would have none, and be missing from the searchable text of later reports.
  for (const codePoint of font.characterSet) font.glyphForCodePoint(codePoint);

  cacheLayouts(font);
  return font;
}

export const FONTS = { regular: openFont(regularFile), bold: openFont(boldFile) };

const MISSING = '□';
const BEYOND_ASCII = /[^ -~]/gu;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;
const CONTROL = /[\p{Control}\p{Zl}\p{Zp}]/u;

function printableCharacter(character: string) {
  if (CONTROL.test(character)) return ' ';
  if (INVISIBLE.test(character)) return '';
  return FONTS.regular.hasGlyphForCodePoint(character.codePointAt(0) ?? 0) ? character : MISSING;
}

/** One line of text in which each character that the font lacks has become a box. */
export const printable = (text: string) => text.normalize().replaceAll(BEYOND_ASCII, printableCharacter);
