import { useEffect, useRef, type RefObject } from 'react';
import { useVisit } from '../route/route';

/** Scrolls to an element and focuses its control when a link leads there. */
export function useLinkTarget(isLinked: boolean): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  const followed = useRef<string>(undefined);
  const visit = useVisit();

  useEffect(() => {
    // The link stays in the address while the preview moves on, which must not pull the focus back.
    const isFollowed = followed.current === undefined || followed.current === location.hash;
    followed.current = isLinked ? location.hash : undefined;
    const controls = element.current;
    if (!isLinked || !isFollowed || !controls) return;
    controls.scrollIntoView({ block: 'center' });
    const control = controls.querySelector('input') ?? controls.querySelector<HTMLElement>('select, button');
    control?.focus({ preventScroll: true });
  }, [isLinked, visit]);

  return element;
}
