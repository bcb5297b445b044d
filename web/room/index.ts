/** All that a room needs of the browser, as the global `Colloquy` in its worker. It knows nothing of what it carries. */

import { Journal } from "./journal";
import { Locks } from "./locks";

/** `engine::room::Task`. */
type Task =
  | { found: { interaction: number; charter: string } }
  | { recall: unknown }
  | { enter: number }
  | { append: { stream: number; number: number; record: string } }
  | { load: number[] }
  | { lock: { stream: number; steals: boolean } }
  | "survey";

export class Browser {
  private readonly channel: BroadcastChannel;
  private readonly journal: Journal;
  private locks: Locks;
  private interaction = 0;

  /** `tell` takes an `engine::room::Happening`. */
  constructor(
    private readonly room: string,
    private readonly tell: (happening: unknown) => void,
  ) {
    this.channel = new BroadcastChannel(`colloquy ${room}`);
    this.channel.onmessage = ({ data }) => typeof data === "string" && tell({ heard: data });
    this.journal = new Journal(room);
    this.locks = new Locks(room);
  }

  broadcast(message: string): void {
    this.channel.postMessage(message);
  }

  perform(task: Task): void {
    this.carryOut(task).then(
      (happening) => happening && this.tell(happening),
      (error) => {
        console.warn("Colloquy cannot keep this room:", error);
        this.tell("failed");
      },
    );
  }

  private async carryOut(task: Task): Promise<unknown> {
    const { interaction, journal, locks } = this;
    const done = (answer: unknown) => ({ done: [interaction, answer] });
    if (task === "survey") return done({ surveyed: await locks.survey() });
    if ("append" in task) {
      const { stream, number, record } = task.append;
      return done({ written: { stream, isKept: await journal.append([interaction, stream, number], record) } });
    }
    if ("load" in task) return done({ loaded: await journal.load(interaction, task.load) });
    if ("found" in task) return { founded: await journal.found(task.found.interaction, task.found.charter) };
    if ("recall" in task) return { recalled: await journal.recall() };
    if ("lock" in task) {
      const { stream, steals } = task.lock;
      const isRobbed = await locks.hold(stream, steals, () => this.tell(done({ locked: stream })));
      return isRobbed && done({ robbed: stream });
    }
    locks.releaseAll();
    this.interaction = task.enter;
    this.locks = new Locks(`${this.room} ${task.enter}`);
  }
}
