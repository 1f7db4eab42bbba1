/** The v1 protocol's screens page ThreatSpike's sites and incidents by 10. */
export const PAGE_SIZE = 10;
