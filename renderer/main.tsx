import './app/no-eval.ts';
import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './shared/theme/global.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { forgetAnswersWithTheirSession } from './app/forget-answers.ts';
import { startTranslations } from './shared/language.ts';

const root = document.getElementById('root');
if (!root) throw new Error('The page has no #root element.');

forgetAnswersWithTheirSession();
void startTranslations().then(() =>
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  ),
);
