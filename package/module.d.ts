/** What `crates/wasm/src/tools/package.rs` exports. Every string but a link, a format and an export is JSON. */
declare module "colloquy-tools" {
  export interface RawRun {
    advance(): string;
    answer(answer: string): string;
    finish(): boolean;
    report(): string;
    share(): string;
    export(format: string): string;
    free(): void;
  }

  const tools: {
    (source: { module_or_path: URL | BufferSource }): Promise<unknown>;
    check(files: string): string;
    verify(files: string, maxStates: number | undefined, assume: boolean): string;
    conform(files: string, log: Uint8Array): string;
    Run: new (files: string, options: string, seats: string) => RawRun;
  };
  export default tools;
}

declare const EXAMPLES: Record<string, { name: string; text: string }[]>;
/** Whether this is the build for Node, which cannot fetch a file. */
declare const IS_NODE: boolean;
