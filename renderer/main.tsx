import './app/no-eval.ts';
// Early, so that the host answers while the rest of the code is run.
import './shared/host/host-state.ts';
import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './shared/theme/global.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { forgetAnswersWithTheirSession } from './app/forget-answers.ts';
import { getHeadStart } from './app/head-start.ts';
import { startTranslations } from './shared/language.ts';

/** Once React has shown a spinner for a suspended page it keeps it for 300 ms, so prompt answers are waited for. */
const PATIENCE_MS = 300;

const root = document.getElementById('root');
if (!root) throw new Error('The page has no #root element.');

forgetAnswersWithTheirSession();
const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
void Promise.allSettled([startTranslations(), Promise.race([getHeadStart(), patience])]).then(() =>
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  ),
);
