/** A notice in words, for a chat. Only `topic`, `notes` and `link` never hold text that users or vendors wrote. */
export interface Message {
  title: string;
  /** What kind of news it is, for where the title cannot be kept as text. */
  topic: string;
  /** The name of the source that the title names, if any. */
  source?: string;
  tone: 'bad' | 'warning' | 'good' | 'neutral';
  /** The name of the one hotel that it is about, if it is about only one. */
  hotel?: string;
  lines: { hotel: string; text: string }[];
  /** What was left out, and what it means for the reader. */
  notes: string[];
  link?: { label: string; url: string };
}
