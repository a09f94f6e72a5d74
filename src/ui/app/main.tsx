import './without-eval';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { guardPage } from '../../store/saving/session';
import { noteTyping } from '../../store/typing';
import { workOffline } from '../offline/work-offline';
import { openServedFolder } from '../open/open-folder';
import { startTheme } from '../styles/theme';
import { App } from './app';
import '../styles/base.css';

startTheme();
guardPage();
workOffline();
openServedFolder();
addEventListener('hashchange', openServedFolder);
addEventListener('input', noteTyping, { capture: true });
addEventListener('keydown', ({ key }) => ['Control', 'Meta'].includes(key) && noteTyping(), {
  capture: true,
});

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root element.');
createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
