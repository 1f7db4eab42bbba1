/** The runner notes it, and its workers inherit it. */
export const RUN_START = new Date((process.env.TEST_RUN_START ??= new Date().toISOString()));

const hoursPastNoon = RUN_START.getUTCHours() - 12;

/**
 * These tests run on the real clock, and scores move at midnight. So the group lives where the run began at
 * midday: its day, which is the UTC day of `RUN_START`, outlasts the run.
 */
export const MIDDAY_ZONE = `Etc/GMT${hoursPastNoon < 0 ? '' : '+'}${hoursPastNoon}`;
