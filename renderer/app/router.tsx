import { createBrowserRouter, Navigate, type RouteObject } from 'react-router-dom';
import type { AppRoute } from '#renderer/shared/routes.ts';
import { AdminGate } from './admin-gate.tsx';
import { ErrorScreen } from './error-screen.tsx';
import { NotFoundPage } from './not-found-page.tsx';
import { Root } from './root.tsx';
import { SessionGate } from './session-gate.tsx';
import { Waiting } from './waiting.tsx';

const appRoutes = Object.values(
  import.meta.glob<AppRoute[]>(['../features/*/routes.tsx', './pages/*/routes.tsx'], {
    eager: true,
    import: 'routes',
  }),
).flat();

const toRouteObject = ({ path, load }: AppRoute): RouteObject => ({
  lazy: async () => ({ Component: await load() }),
  // The page is a layout over its paths, so it stays mounted when one gives way to another.
  children: [path].flat().map((path) => ({ path, element: null })),
});

const routesFor = (access: AppRoute['access']) =>
  appRoutes.filter((route) => route.access === access).map(toRouteObject);

export const router = createBrowserRouter([
  {
    Component: Root,
    ErrorBoundary: ErrorScreen,
    HydrateFallback: Waiting,
    children: [
      ...routesFor('public'),
      {
        Component: SessionGate,
        children: [
          { index: true, element: <Navigate to="/dashboard" replace /> },
          ...routesFor('signed-in'),
          { Component: AdminGate, children: routesFor('admin') },
          { path: '*', Component: NotFoundPage },
        ],
      },
    ],
  },
]);
