import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { toggleTheme, useTheme } from '../styles/theme';
import { IconButton } from './button';

export function ThemeButton(): ReactNode {
  const isDark = useTheme() === 'dark';
  return (
    <IconButton
      icon={isDark ? Sun : Moon}
      label={isDark ? 'Light theme' : 'Dark theme'}
      onClick={toggleTheme}
    />
  );
}
