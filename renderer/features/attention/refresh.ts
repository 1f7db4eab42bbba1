/** These may stay on a screen all day, and must not go on showing a calm that has ended. */
export const REFRESH_MS = 60_000;
