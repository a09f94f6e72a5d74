// An OpenID Connect provider that only publishes its key: node provider.mjs ISSUER CERTIFICATE KEY
import { createPublicKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import process from 'node:process';
import { URL } from 'node:url';

const [issuer, ...files] = process.argv.slice(2);
const [cert, key] = files.map((file) => readFileSync(file));
const keys = [{ ...createPublicKey(key).export({ format: 'jwk' }), alg: 'RS256', use: 'sig' }];
const { hostname, port } = new URL(issuer);

createServer({ cert, key }, (_, response) => {
  response.setHeader('Content-Type', 'application/json');
  response.end(JSON.stringify({ issuer, jwks_uri: `${issuer}/keys`, keys }));
}).listen(port, hostname);
