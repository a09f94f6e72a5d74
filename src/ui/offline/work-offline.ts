/** Over plain HTTP, or where the browser denies storage, there is no service worker and no offline use. */
export function workOffline(): void {
  if (!import.meta.env.PROD) return;
  addEventListener('load', async () => {
    try {
      await navigator.serviceWorker?.register('service-worker.js');
    } catch (error) {
      console.warn('The app will not work offline.', error);
    }
  });
}
