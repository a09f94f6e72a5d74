// Keeps one build's files, so that the app works offline. It is compiled alone and imports nothing.

/** Written above this code by scripts/build/offline-worker.ts. */
declare const build: { readonly id: string; readonly files: string[] };

// TypeScript's types for service workers cannot be loaded beside those for the page.
interface WorkerEvent {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const worker = self as unknown as {
  readonly registration: { readonly scope: string };
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void;
};

// Several copies of the app may share an origin, each under its own path.
const cachePrefix = `cluster-model-editor ${worker.registration.scope} `;
const cacheName = cachePrefix + build.id;
const patienceMs = 3000;

async function keepBuild(): Promise<void> {
  const cache = await caches.open(cacheName);
  // An asset's name holds a hash of its content. Any other file may be stale in the HTTP cache.
  const requests = build.files.map(
    (file) => new Request(file, { cache: file.startsWith('assets/') ? 'default' : 'reload' }),
  );
  await cache.addAll(requests).catch(async (error: unknown) => {
    if ((await cache.keys()).length === 0) await caches.delete(cacheName);
    throw error;
  });
  await worker.skipWaiting();
}

/** The build before this one stays, since a tab that is still open may ask for more of it. */
async function dropOldBuilds(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function keptPage(): Promise<Response | undefined> {
  const page = await caches.match('index.html', { cacheName, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a navigation refuses a redirected response.
  return page && new Response(page.body, page);
}

/** The host's page comes first, so that a reload always brings the newest build. */
async function answerPage(request: Request): Promise<Response> {
  const fresh = fetch(request, { cache: 'no-cache' }).catch(() => Response.error());
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, patienceMs));
  const response = await Promise.race([fresh, late]);
  // A redirect, such as to a sign-in page, is the browser's to follow.
  if (response?.ok || response?.type === 'opaqueredirect' || response?.status === 401) return response;
  return (await keptPage()) ?? fresh;
}

async function answerFile(request: Request): Promise<Response> {
  const own = await caches.match(request, { cacheName, ignoreVary: true });
  return own ?? (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(keepBuild()));
worker.addEventListener('activate', (event) => event.waitUntil(dropOldBuilds()));
worker.addEventListener('fetch', (event) => {
  const { scope } = worker.registration;
  if (event.request.method !== 'GET' || !event.request.url.startsWith(scope)) return;
  const [file = ''] = event.request.url.slice(scope.length).split(/[?#]/);
  if (file === '' || file === 'index.html') event.respondWith(answerPage(event.request));
  else if (file.startsWith('assets/') || build.files.includes(file))
    event.respondWith(answerFile(event.request));
});
