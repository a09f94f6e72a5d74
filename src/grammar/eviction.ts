import type { Grammar } from './grammar';
import { parseQuantity, reservation } from './quantities';

export const evictionSignals = [
  'memory.available',
  'allocatableMemory.available',
  'pid.available',
  ...['nodefs', 'imagefs', 'containerfs'].flatMap((disk) => [`${disk}.available`, `${disk}.inodesFree`]),
];

/** NaN for a text that is no share. */
const percentOf = (text: string): number => Number(/^([+-]?[\d.]+(?:e[+-]?\d+)?)%+$/i.exec(text)?.[1]);

export const threshold: Grammar = {
  wanted: 'a quantity above 0, such as 500Mi or 1G, or a share up to 100%',
  fits: (text) => (percentOf(text) >= 0 && percentOf(text) <= 100) || (parseQuantity(text) ?? 0) > 0,
};

export const reclaim: Grammar = {
  wanted: 'a quantity, such as 500Mi or 1G, or a share above 0%',
  fits: (text) => percentOf(text) > 0 || reservation.fits(text),
};
