import { buffer } from 'node:stream/consumers';
import type { TFunction } from 'i18next';
import PdfDocument from 'pdfkit';
import type { Language } from '#contract/fields.ts';
import type { Translator } from '#server/platform/translation/translate.ts';
import { createFormat, type Format } from './format.ts';
import { COLORS, NOTE, PAGE, type TextStyle } from './style.ts';
import { metricsOf, Typesetter } from './typesetter.ts';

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
  private readonly typesetter: Typesetter;

  /** What flows down the page is set for a portrait one. On a landscape page, place everything with `write`. */
  constructor(
    language: Language,
    madeAt: Date,
    translator: Translator,
    layout: 'portrait' | 'landscape' = 'portrait',
  ) {
    this.t = translator(language);
    this.format = createFormat(language);
    // With no margin, pdfkit never adds a page by itself.
    this.doc = new PdfDocument({
      size: PAGE.size,
      layout,
      margin: 0,
      font: '',
      lang: language,
      bufferPages: true,
      displayTitle: true,
      info: { Creator: this.t('common.product'), CreationDate: madeAt },
    });
    this.typesetter = new Typesetter(this.doc);
  }

  widthOf(text: string, style: TextStyle = {}): number {
    return this.typesetter.set(text, style)[0]?.width ?? 0;
  }

  heightOf(text: string, width: number, style: TextStyle = {}, mostLines?: number): number {
    return this.typesetter.set(text, style, width, mostLines).length * metricsOf(style).lineHeight;
  }

  /** Returns the height that the text took. */
  write(text: string, { x, y, width, lines: mostLines }: Box, style: TextStyle = {}): number {
    const { align = 'left', color = COLORS.ink } = style;
    const { lineHeight } = metricsOf(style);
    if (text === '') return lineHeight;

    const lines = this.typesetter.set(text, style, width, mostLines);
    this.doc.fillColor(color);
    for (const [index, line] of lines.entries()) {
      const spare = width - line.width;
      const indent = { left: 0, center: spare / 2, right: spare }[align];
      this.typesetter.draw(line, x + indent, y + index * lineHeight, style);
    }
    return lines.length * lineHeight;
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
