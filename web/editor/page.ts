/** What passes between the page's Rust and the editor, the diagrams or a lesson. */

/** In bytes. It is only ever handed back. */
export type Span = { file: number; start: number; end: number };
export type File = { name: string; text: string };
export type Fix = { title: string };
export type Watch = { name: string };

export interface Question {
  ask:
    | "suggest"
    | "complete"
    | "hover"
    | "follow"
    | "uses"
    | "stop"
    | "rename"
    | "format"
    | "canonical"
    | "diagram"
    | "sheet";
  file: number;
  at: number;
  name?: string;
  starter?: File[];
}

export interface Answer<T> {
  value?: T | null;
  /** The part of the text that it is about. */
  range?: [from: number, to: number] | null;
  /** Why there is no value. */
  refusal?: string;
}

export type News =
  | { Write: [id: number, text: string] }
  | { Mend: Fix }
  | { Visit: Span }
  | { Point: Span }
  | { Watch: Watch | null }
  | { Breakpoints: [id: number, lines: [from: number, to: number][]] }
  | { Select: number }
  | { Include: File[] }
  | "Restore"
  | { Mark: "Project" | "Solution" }
  | "Stop"
  | { Trial: number }
  | { Exercise: string | null };

export type Ask = (question: string) => Promise<string>;
export type Tell = (news: News) => void;

export const consult = async <T>(ask: Ask, question: Question): Promise<Answer<T>> =>
  JSON.parse(await ask(JSON.stringify(question)));
