import { Outlet } from 'react-router-dom';
import { type Requirement, useCan } from '#renderer/shared/api/permissions.ts';
import { AccessDenied } from '#renderer/shared/components/access-denied.tsx';

export function PermissionGate({ permission }: { permission: Requirement }) {
  const can = useCan();
  return can(permission) ? <Outlet /> : <AccessDenied />;
}
