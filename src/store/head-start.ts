// An edit sets off the preview, the forms, saving and a check of every node. On a machine with few cores
// they would slow each other down, so the others wait until the preview is on the screen.

/** Nothing waits longer, however fast the user types. */
const longestWaitMs = 200;

let urgent = 0;
const waiting = new Set<() => void>();

function canPaint(): boolean {
  return typeof document !== 'undefined' && !document.hidden;
}

function release(): void {
  if (--urgent > 0) return;
  for (const resume of waiting) resume();
}

/** Holds the other work back until this has settled and the frame that shows it is painted. */
export function giveHeadStart(work: Promise<unknown>): void {
  urgent++;
  function afterPaint(): void {
    if (canPaint()) requestAnimationFrame(() => setTimeout(release));
    else release();
  }
  work.then(afterPaint, afterPaint);
}

/** Resolves once no work has a head start. */
export async function afterHeadStart(): Promise<void> {
  // The store's other listeners may be about to ask for one.
  await Promise.resolve();
  if (urgent === 0 || !canPaint()) return;
  await new Promise<void>((resolve) => {
    const timer = setTimeout(resume, longestWaitMs);
    function resume(): void {
      clearTimeout(timer);
      waiting.delete(resume);
      resolve();
    }
    waiting.add(resume);
  });
}
