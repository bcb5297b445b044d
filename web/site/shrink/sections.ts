/** Takes a wasm module apart into what shrinking changes, and puts it together again. */

const HEADER_BYTES = 8;
const [CUSTOM, IMPORTS, CODE, DATA] = [0, 2, 10, 11];
const FUNCTION_NAMES = 1;
const FUNCTION = 0;

class Reader {
  private at = 0;

  constructor(private readonly bytes: Buffer) {}

  number(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes.readUInt8(this.at++);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  sized(): Buffer {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  list<T>(item: (reader: Reader) => T): T[] {
    return Array.from({ length: this.number() }, () => item(this));
  }

  /** A module's sections have this shape, and so have the parts of its name section. */
  sections(): [id: number, content: Buffer][] {
    const all: [number, Buffer][] = [];
    while (this.at < this.bytes.length) all.push([this.number(), this.sized()]);
    return all;
  }
}

const number = (value: number): Buffer =>
  value < 128 ? Buffer.of(value) : Buffer.concat([Buffer.of((value & 127) | 128), number(value >>> 7)]);
const sized = (content: Buffer | string) => Buffer.concat([number(Buffer.byteLength(content)), Buffer.from(content)]);
const list = (items: Buffer[][]) => Buffer.concat([number(items.length), ...items.flat()]);
const section = (id: number, content: Buffer) => Buffer.concat([number(id), sized(content)]);

export interface Parts {
  imports: { from: string; name: string; type: number }[];
  functions: { name: string; body: Buffer }[];
  /** The memory's first contents, which can only be changed in place. */
  data: { address: number; bytes: Buffer }[];
}

function readImport(reader: Reader): Parts["imports"][number] {
  const [from, name] = [`${reader.sized()}`, `${reader.sized()}`];
  if (reader.number() !== FUNCTION) throw new Error(`The import ${name} is not a function.`);
  return { from, name, type: reader.number() };
}

function readSegment(reader: Reader): Parts["data"][number] {
  const [mode, _constant, address, _end] = Array.from({ length: 4 }, () => reader.number());
  if (mode !== 0 || address === undefined) throw new Error("Some data has no fixed address.");
  return { address, bytes: reader.sized() };
}

/** The module after `change`, which must leave each import and function in its place. */
export function edit(wasm: Buffer, change: (parts: Parts) => void): Buffer {
  const sections = new Reader(Buffer.from(wasm.subarray(HEADER_BYTES))).sections();
  const readers = (wanted: number, within = sections) =>
    within.filter(([id]) => id === wanted).map(([, it]) => new Reader(it));
  const naming = readers(CUSTOM).flatMap((it) => (`${it.sized()}` === "name" ? it.sections() : []));
  const names = new Map(
    readers(FUNCTION_NAMES, naming).flatMap((it) => it.list(() => [it.number(), `${it.sized()}`] as const)),
  );
  const imports = readers(IMPORTS).flatMap((it) => it.list(readImport));
  const bodies = readers(CODE).flatMap((it) => it.list(() => it.sized()));
  const functions = bodies.map((body, index) => ({ name: names.get(imports.length + index) ?? "", body }));

  change({ imports, functions, data: readers(DATA).flatMap((it) => it.list(readSegment)) });

  const changed = new Map([
    [IMPORTS, list(imports.map(({ from, name, type }) => [sized(from), sized(name), number(FUNCTION), number(type)]))],
    [CODE, list(functions.map(({ body }) => [sized(body)]))],
  ]);
  const newNames = list(functions.map(({ name }, index) => [number(imports.length + index), sized(name)]));
  return Buffer.concat([
    wasm.subarray(0, HEADER_BYTES),
    ...sections.filter(([id]) => id !== CUSTOM).map(([id, content]) => section(id, changed.get(id) ?? content)),
    section(CUSTOM, Buffer.concat([sized("name"), section(FUNCTION_NAMES, newNames)])),
  ]);
}
