import { create } from 'zustand';

export type Theme = 'light' | 'dark';

const storageKey = 'cluster-model-editor.theme';
const systemPrefersDark = matchMedia('(prefers-color-scheme: dark)');

function systemTheme(): Theme {
  return systemPrefersDark.matches ? 'dark' : 'light';
}

function preferredTheme(): Theme {
  try {
    const chosen = localStorage.getItem(storageKey);
    return chosen === 'light' || chosen === 'dark' ? chosen : systemTheme();
  } catch {
    return systemTheme();
  }
}

export const useTheme = create<Theme>(preferredTheme);

function showTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
}

export function startTheme(): void {
  showTheme(preferredTheme());
  systemPrefersDark.addEventListener('change', () => showTheme(preferredTheme()));
}

/** Choosing the system's theme goes back to following the system. */
export function toggleTheme(): void {
  const theme = useTheme.getState() === 'dark' ? 'light' : 'dark';
  showTheme(theme);
  try {
    if (theme === systemTheme()) localStorage.removeItem(storageKey);
    else localStorage.setItem(storageKey, theme);
  } catch {
    // Without storage the choice lasts until the page is closed.
  }
}
