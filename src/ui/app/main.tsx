import './without-eval';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { guardPage } from '../../store/saving/guard-page';
import { noteTyping } from '../../store/typing';
import { workOffline } from '../offline/work-offline';
import '../styles/base.css';
import { startTheme } from '../styles/theme';
import { App } from './app';

startTheme();
guardPage();
workOffline();
addEventListener('input', noteTyping, { capture: true });

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root element.');
createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
