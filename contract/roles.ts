/** From the most powerful to the least. */
export const ROLES = ['admin', 'regional_admin', 'analyst', 'auditor', 'manager'] as const;
export type Role = (typeof ROLES)[number];

/** Who has each permission. An admin has them over the whole group, and every other role within its hotels. */
const HOLDERS = {
  /** One's own profile, tokens and subscription. */
  'account.edit': ROLES,
  /** Dashboards, explanations, fixes, quests, disputes and reports. */
  'scores.read': ROLES,
  'disputes.open': ['admin', 'regional_admin', 'analyst', 'manager'],
  'disputes.decide': ['admin', 'regional_admin', 'analyst'],
  'findings.acknowledge': ['admin', 'regional_admin', 'analyst'],
  /** Assign, change and cancel tasks, and start campaigns. */
  'tasks.assign': ['admin', 'regional_admin', 'analyst'],
  /** Be given a task, comment on one, and say that a finding is done. */
  'tasks.work': ['admin', 'regional_admin', 'analyst', 'manager'],
  /** Say that a manual group or a quest is done at a hotel, with a note and files. */
  'attestations.submit': ['admin', 'regional_admin', 'manager'],
  'attestations.decide': ['admin', 'regional_admin'],
  /** The sources' data lists, and whether their syncs succeed. */
  'data.read': ['admin', 'regional_admin', 'analyst', 'auditor'],
  'audit.read': ['admin', 'regional_admin', 'auditor'],
  /** What supports each requirement, and the pack, which holds audit entries. */
  'evidence.read': ['admin', 'regional_admin', 'auditor'],
  'users.read': ['admin', 'regional_admin', 'auditor'],
  /** Managers only, without `roles.grant`. */
  'users.edit': ['admin', 'regional_admin'],
  'roles.grant': ['admin'],
  'hotels.edit': ['admin', 'regional_admin'],
  /** Create, import and delete hotels. */
  'hotels.manage': ['admin'],
  'links.edit': ['admin', 'regional_admin'],
  'toggles.edit': ['admin', 'regional_admin'],
  'quests.edit': ['admin', 'regional_admin'],
  /** How the sources are set up. Secrets are masked for everyone. */
  'settings.read': ['admin', 'auditor'],
  /** Sources with their syncs and imports, weights, manual groups and the alert threshold. */
  'settings.edit': ['admin'],
} as const satisfies Record<string, readonly Role[]>;

export type Permission = keyof typeof HOLDERS;

export const rolesWith = (permission: Permission): readonly Role[] => HOLDERS[permission];

export const can = (role: Role, permission: Permission) => rolesWith(permission).includes(role);

export const permissionsOf = (role: Role) =>
  (Object.keys(HOLDERS) as Permission[]).filter((permission) => can(role, permission));
