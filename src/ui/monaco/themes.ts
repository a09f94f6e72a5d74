import { editor } from 'monaco-editor/editor';
import { type Theme, useTheme } from '../styles/theme';

const tokenColours = {
  '': 'text',
  key: 'series-1',
  string: 'text',
  number: 'series-4',
  keyword: 'series-4',
  reference: 'series-3',
  flag: 'series-2',
  anchor: 'series-5',
  comment: 'text-muted',
  delimiter: 'text-muted',
};

/** Monaco's colour ids, each with our token and an optional opacity in hexadecimal. */
const widgetColours: Record<string, readonly [token: string, opacity?: string]> = {
  focusBorder: ['accent-text'],
  foreground: ['text'],
  descriptionForeground: ['text-muted'],
  'textLink.foreground': ['accent-text'],
  'textLink.activeForeground': ['accent-text'],
  'textCodeBlock.background': ['surface-sunken'],
  'editor.background': ['surface'],
  'editor.foreground': ['text'],
  'editor.lineHighlightBackground': ['text', '0a'],
  'editor.lineHighlightBorder': ['surface', '00'],
  'editor.selectionBackground': ['accent', '33'],
  'editor.inactiveSelectionBackground': ['accent', '1a'],
  'editor.hoverHighlightBackground': ['accent', '1a'],
  'editorLineNumber.foreground': ['text-muted'],
  'editorLineNumber.activeForeground': ['text'],
  'editorLineNumber.dimmedForeground': ['text-muted'],
  'editorIndentGuide.background1': ['border'],
  'editorIndentGuide.activeBackground1': ['border-strong'],
  'editorLink.activeForeground': ['accent-text'],
  'editorError.foreground': ['danger'],
  'editorWarning.foreground': ['warning'],
  'editorWidget.background': ['surface'],
  'editorWidget.border': ['border-strong'],
  'editorHoverWidget.statusBarBackground': ['surface-sunken'],
  'editorSuggestWidget.selectedBackground': ['accent-soft'],
  'editorSuggestWidget.selectedForeground': ['text'],
  'editorSuggestWidget.selectedIconForeground': ['text'],
  'editorSuggestWidget.highlightForeground': ['accent-text'],
  'editorSuggestWidget.focusHighlightForeground': ['accent-text'],
  'editorOverviewRuler.addedForeground': ['success'],
  'input.background': ['surface-sunken'],
  'list.hoverBackground': ['surface-hover'],
  'menu.background': ['surface'],
  'menu.foreground': ['text'],
  'menu.selectionBackground': ['surface-hover'],
  'menu.selectionForeground': ['text'],
  'scrollbarSlider.background': ['border-strong', '80'],
  'diffEditor.insertedLineBackground': ['success-soft'],
  'diffEditor.removedLineBackground': ['danger-soft'],
  'diffEditor.insertedTextBackground': ['success', '14'],
  'diffEditor.removedTextBackground': ['danger', '14'],
  'diffEditor.diagonalFill': ['border'],
  'diffEditor.border': ['border'],
  'diffEditor.unchangedRegionBackground': ['surface-sunken'],
  'diffEditor.unchangedRegionForeground': ['text-muted'],
  'diffEditor.unchangedRegionShadow': ['surface', '00'],
};

function showTheme(theme: Theme): void {
  const style = getComputedStyle(document.documentElement);
  // The build shortens #ffffff to #fff, which Monaco refuses.
  const colour = (token: string): string =>
    style.getPropertyValue(`--${token}`).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  editor.defineTheme(theme, {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries(tokenColours).map(([token, name]) => ({ token, foreground: colour(name) })),
    colors: Object.fromEntries(
      Object.entries(widgetColours).map(([id, [token, opacity = '']]) => [id, colour(token) + opacity]),
    ),
  });
  editor.setTheme(theme);
}

/** Builds Monaco's theme from the page's tokens, now and whenever the theme changes. */
export function followTheme(): void {
  showTheme(useTheme.getState());
  useTheme.subscribe(showTheme);
}
