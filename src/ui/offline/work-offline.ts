/** Over plain HTTP, or where the browser denies storage, there is no service worker and no offline use. */
export function workOffline(): void {
  if (!import.meta.env.PROD) return;
  async function register(): Promise<void> {
    await (navigator as Partial<Navigator>).serviceWorker?.register('service-worker.js');
  }
  addEventListener('load', () => {
    register().catch((error: unknown) => console.warn('The app will not work offline.', error));
  });
}
