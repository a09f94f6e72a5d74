import { findProgram } from '../../src/test-support/environment';

/** The system's Chromium where there is one, its lighter headless build first; otherwise Playwright looks for its own. */
export function chromiumLaunchOptions() {
  return {
    executablePath:
      process.env.CHROMIUM ??
      findProgram('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
  };
}
