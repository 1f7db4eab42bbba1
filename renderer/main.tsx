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
import { forgetAnswersWithTheirRights } from './shared/api/forget-on-new-rights.ts';
import { keepInputFromLockedPage } from './shared/api/session-lock.ts';
import { startTranslations } from './shared/language.ts';
import { followSourceNames, wordMissingKey } from './shared/sources/own-words.ts';

const root = document.getElementById('root');
if (!root) throw new Error('The page has no #root element.');

forgetAnswersWithTheirSession();
forgetAnswersWithTheirRights();
keepInputFromLockedPage();
followSourceNames();
void Promise.all([startTranslations(wordMissingKey), getHeadStart()]).finally(() =>
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  ),
);
