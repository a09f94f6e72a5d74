import { sha512 } from '@noble/hashes/sha2';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils';

const alphabet = './0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const rounds = 5000;
const nothing = new Uint8Array();

const digest = (...parts: Uint8Array[]): Uint8Array => sha512(concatBytes(...parts));
const stretched = (bytes: Uint8Array, length: number): Uint8Array =>
  Uint8Array.from({ length }, (_, index) => bytes[index % bytes.length] ?? 0);

/** Six bits to a character, lowest first, over the bytes in the order that crypt fixes. */
function encode(hash: Uint8Array): string {
  const groups = Array.from({ length: 21 }, (_, group) =>
    [0, 1, 2].map((turn) => group + 21 * ((group + turn) % 3)),
  );
  return [...groups, [63]]
    .flatMap((places) => {
      const bits = places.reduce((sum, place) => sum * 256 + (hash[place] ?? 0), 0);
      return Array.from({ length: places.length + 1 }, (_, index) => alphabet[(bits >> (6 * index)) & 63]);
    })
    .join('');
}

/** A password as /etc/shadow holds it, by SHA-512 crypt. The salt has up to 16 letters and digits. */
export function hashPassword(password: string, salt: string): string {
  const [key, seed] = [utf8ToBytes(password), utf8ToBytes(salt)];
  const other = digest(key, seed, key);
  const byBits = [...key.length.toString(2)].reverse().map((bit) => (bit === '1' ? other : key));
  let hash = digest(key, seed, stretched(other, key.length), ...byBits);
  const keyMix = stretched(digest(stretched(key, key.length ** 2)), key.length);
  const seedMix = stretched(digest(stretched(seed, seed.length * (16 + (hash[0] ?? 0)))), seed.length);
  for (let round = 0; round < rounds; round++) {
    const [first, last] = round % 2 ? [keyMix, hash] : [hash, keyMix];
    hash = digest(first, round % 3 ? seedMix : nothing, round % 7 ? keyMix : nothing, last);
  }
  return `$6$${salt}$${encode(hash)}`;
}
