/**
 * Makes each panic a bare trap, as it would end anyway. Stable Rust has no setting for this. Bounds are still checked, and
 * a development build still gives the message.
 */

import type { Parts } from "./sections";

/** Where the standard library begins a panic. None of these returns. */
const PANIC =
  /^<?(core|std|alloc)\b.*::(panic(_fmt|_bounds_check|_const_\w+|_already_\w+)?|(unwrap|expect|assert)_failed(::<.*>)?|slice_(index|error)_fail|len_mismatch_fail|capacity_overflow|handle_(alloc_)?error)$/;
/** It has no locals, and one `unreachable`. */
const TRAP = Buffer.of(0, 0x00, 0x0b);
/** A `Location` is the address and length of a file's name, a line and a column. */
const LOCATION_BYTES = 16;

/** wasm-opt can then drop the code that prepares each message. */
export function trapAtOnce({ functions, data }: Parts): void {
  for (const it of functions) if (PANIC.test(it.name)) it.body = TRAP;
  data.forEach(eraseLocations);
}

/** It cannot tell which data nothing reads any more. These also name the folders of whoever built the site. */
function eraseLocations({ address, bytes }: Parts["data"][number]): void {
  const unread: Buffer[] = [];
  for (let at = 0; at + LOCATION_BYTES <= bytes.length; at += 4) {
    const start = bytes.readUInt32LE(at) - address;
    const end = start + bytes.readUInt32LE(at + 4);
    const isLocation = start >= 0 && end - start > 3 && bytes.toString("latin1", end - 3, end + 1) === ".rs\0";
    if (isLocation) unread.push(bytes.subarray(at, at + LOCATION_BYTES), bytes.subarray(start, end));
  }
  for (const part of unread) part.fill(0);
}
