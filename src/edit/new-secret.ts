const letters = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const lettersAndDigits = `${letters}0123456789`;
const secretLength = 32;

function randomCharacter(alphabet: string): string {
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  return alphabet.charAt(random % alphabet.length);
}

/** Letters and digits, so that it needs no quoting in YAML, CSV or a shell. It starts with a letter. */
export function newSecret(): string {
  const rest = Array.from({ length: secretLength - 1 }, () => randomCharacter(lettersAndDigits));
  return randomCharacter(letters) + rest.join('');
}
