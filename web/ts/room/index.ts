/** All that a room needs of the browser, as the global `Colloquy` in its worker. It knows nothing of what it carries. */

import type { BrowserEvent, BrowserTask, Done } from "../api";
import { Journal } from "./journal";
import { Locks } from "./locks";

export class Browser {
  private readonly channel: BroadcastChannel;
  private readonly journal: Journal;
  private locks: Locks;
  private interaction = 0;

  constructor(
    private readonly room: string,
    private readonly tell: (event: BrowserEvent) => void,
  ) {
    this.channel = new BroadcastChannel(`colloquy ${room}`);
    this.channel.onmessage = ({ data }) => typeof data === "string" && tell({ heard: data });
    this.journal = new Journal(room);
    this.locks = new Locks(room);
  }

  broadcast(message: string): void {
    this.channel.postMessage(message);
  }

  perform(task: BrowserTask): void {
    this.carryOut(task).then(
      (event) => event && this.tell(event),
      (error) => {
        console.warn("Colloquy cannot keep this room:", error);
        this.tell("failed");
      },
    );
  }

  private async carryOut(task: BrowserTask): Promise<BrowserEvent | false | undefined> {
    const { interaction, journal, locks } = this;
    const done = (answer: Done): BrowserEvent => ({ done: [interaction, answer] });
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
      const isLost = await locks.hold(stream, steals, () => this.tell(done({ locked: stream })));
      return isLost && done({ lockLost: stream });
    }
    locks.releaseAll();
    this.interaction = task.enter;
    this.locks = new Locks(`${this.room} ${task.enter}`);
  }
}
