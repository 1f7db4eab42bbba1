import type { Language } from '#contract/fields.ts';
import type { Database } from '#server/platform/database/database.ts';

/** What to write to a user in: the language chosen for them, else that of their last sign-in, else English. */
export const languageOf = (user: { language: Language | null; last_language: Language }): Language =>
  user.language ?? user.last_language;

export async function saveSignInLanguage(db: Database, userId: number, language: Language): Promise<void> {
  await db.updateTable('users').set({ last_language: language }).where('id', '=', userId).execute();
}
