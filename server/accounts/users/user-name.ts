import { sql } from 'kysely';

/** The name of the user whose id is in `column`, even if they are deleted or beyond the caller's hotels. */
export const userName = <Name extends string | null>(column: string) =>
  sql<Name>`(select name from user_directory where user_directory.id = ${sql.ref(column)})`;
