/** A player's side of `crates/class/src/seal.rs`. It needs no `crypto.subtle`, which a page on plain http lacks. */

import nacl from "tweetnacl";

const BLOCK = 512;

export const spell = (bytes: Uint8Array) =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

export function readKey(text: string): Uint8Array | undefined {
  if (!/^[\w-]{43}$/.test(text)) return undefined;
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
}

export const newSecret = () => nacl.box.keyPair().secretKey;

export function channel(secret: Uint8Array, host: Uint8Array) {
  const [{ publicKey }, shared] = [nacl.box.keyPair.fromSecretKey(secret), nacl.box.before(host, secret)];
  return {
    publicKey,
    /** With the public key in front, by which the host knows whose it is. */
    seal(message: unknown): Uint8Array {
      const [json, nonce] = [new TextEncoder().encode(JSON.stringify(message)), nacl.randomBytes(nacl.box.nonceLength)];
      const padded = new Uint8Array(Math.ceil(json.length / BLOCK) * BLOCK).fill(0x20);
      padded.set(json);
      return Uint8Array.from([...publicKey, ...nonce, ...nacl.box.after(padded, nonce, shared)]);
    },
    /** Nothing, unless it was sealed in this channel. */
    open(sealed: Uint8Array): unknown {
      const [nonce, box] = [sealed.subarray(0, nacl.box.nonceLength), sealed.subarray(nacl.box.nonceLength)];
      const plain = box.length > 0 && nacl.box.open.after(box, nonce, shared);
      return plain ? JSON.parse(new TextDecoder().decode(plain)) : undefined;
    },
  };
}
