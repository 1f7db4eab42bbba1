import { buffer } from 'node:stream/consumers';
import type { TFunction } from 'i18next';
import PdfDocument from 'pdfkit';
import type { Language } from '#contract/fields.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { FONTS, printable } from './fonts.ts';
import { createFormat, type Format } from './format.ts';
import { BODY_SIZE, COLORS, NOTE, PAGE, type TextStyle } from './style.ts';

/** Where text goes. It wraps within `width`, and is cut short with an ellipsis only if `lines` is given. */
export interface Box {
  x: number;
  y: number;
  width: number;
  lines?: number;
}

export interface Heading {
  title: string;
  note?: string;
}

const SPACE_ABOVE_HEADING = 24;
const TITLE_ROOM = 28;
const ONE_LINE = 15;

/** A document being written from top to bottom, in one language. */
export class Sheet {
  readonly doc: PDFKit.PDFDocument;
  readonly t: TFunction;
  readonly format: Format;
  /** How far down the current page is filled. */
  y = PAGE.top;
  private readonly widths = new Map<string, number>();

  constructor(language: Language, madeAt: Date) {
    this.t = translator(language);
    this.format = createFormat(language);
    // With no margin, pdfkit never adds a page by itself.
    this.doc = new PdfDocument({
      size: PAGE.size,
      margin: 0,
      font: '',
      lang: language,
      bufferPages: true,
      displayTitle: true,
      info: { Creator: this.t('common.product'), CreationDate: madeAt },
    });
    // pdfkit takes a parsed font as well as its bytes, which its types do not say.
    for (const [name, font] of Object.entries(FONTS)) this.doc.registerFont(name, font as unknown as Buffer);
  }

  private styled({ size = BODY_SIZE, bold }: TextStyle) {
    return this.doc.font(bold ? 'bold' : 'regular').fontSize(size);
  }

  /** Cached: a table measures each cell twice, and many cells are alike. */
  widthOf(text: string, { size = BODY_SIZE, bold = false }: TextStyle = {}): number {
    const key = `${size} ${bold} ${text}`;
    const width = this.widths.get(key) ?? this.styled({ size, bold }).widthOfString(printable(text));
    this.widths.set(key, width);
    return width;
  }

  heightOf(text: string, width: number, style: TextStyle = {}): number {
    const doc = this.styled(style);
    const fits = this.widthOf(text, style) <= width;
    return fits ? doc.currentLineHeight(true) : doc.heightOfString(printable(text), { width });
  }

  /** Returns the height that the text took. */
  write(text: string, { x, y, width, lines }: Box, style: TextStyle = {}): number {
    const { align = 'left', color = COLORS.ink } = style;
    const lineHeight = this.styled(style).currentLineHeight(true);
    if (text === '') return lineHeight;

    const spare = width - this.widthOf(text, style);
    this.doc.fillColor(color);
    // Fast path: most text is one line, and pdfkit's line breaker is slow.
    if (spare >= 0) {
      const indent = { left: 0, center: spare / 2, right: spare }[align];
      this.doc.text(printable(text), x + indent, y, { lineBreak: false });
      return lineHeight;
    }
    const limit = lines ? { height: (lines + 0.5) * lineHeight, ellipsis: true } : {};
    return this.doc.text(printable(text), x, y, { width, align, ...limit }).y - y;
  }

  rule(y = this.y, color = COLORS.rule): void {
    this.doc
      .moveTo(PAGE.left, y)
      .lineTo(PAGE.left + PAGE.width, y)
      .lineWidth(0.5)
      .stroke(color);
  }

  /** Starts a new page unless this one has room for `height`. Says whether it did. */
  makeRoom(height: number): boolean {
    if (this.y + height <= PAGE.bottom) return false;
    this.doc.addPage();
    this.y = PAGE.top;
    return true;
  }

  paragraph(text: string, style: TextStyle = {}): void {
    this.makeRoom(this.heightOf(text, PAGE.width, style));
    this.y += this.write(text, { x: PAGE.left, y: this.y, width: PAGE.width }, style) + 3;
  }

  /** Draws and bookmarks a heading, on the same page as the next `keepWith` points of content. */
  heading({ title, note }: Heading, keepWith = ONE_LINE): void {
    this.y += SPACE_ABOVE_HEADING;
    this.makeRoom(TITLE_ROOM + (note ? this.heightOf(note, PAGE.width, NOTE) : 0) + keepWith);
    this.doc.outline.addItem(title);
    this.paragraph(title, { size: 13, bold: true });
    if (note) this.paragraph(note, NOTE);
    this.y += 5;
  }

  finish(title: string): Promise<Uint8Array> {
    this.doc.info.Title = title;
    this.doc.end();
    return buffer(this.doc);
  }
}
