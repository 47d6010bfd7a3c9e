// Sends commands so that none is lost, asks for slow answers, and notices a silent kernel.
import type { AnyModel } from "@anywidget/types";
import type { Board, Command, Order, Traits } from "./protocol";

const PATIENCE_MS = 3000;
const FIRST_POLL_MS = 20;
const SLOWEST_POLL_MS = 250;

export class Connection {
  private readonly sender = Math.random().toString(36).slice(2);
  private sent = 0;
  private pollDelay = FIRST_POLL_MS;
  private pollTimer?: number;
  private silenceTimer?: number;

  constructor(
    private readonly model: AnyModel<Traits>,
    private readonly onSilence: (silent: boolean) => void,
  ) {}

  get board(): Board {
    return this.model.get("_board");
  }

  /** Commands that Python has not acknowledged, from every view of this table. */
  get unanswered(): Command[] {
    const queue = this.model.get("_commands");
    const { acknowledged } = this.board;
    return Array.isArray(queue) ? queue.filter((c) => c?.id > (acknowledged[c?.sender] ?? 0)) : [];
  }

  send = (...[name, value]: Order): void => {
    const command = { sender: this.sender, id: ++this.sent, deal: this.board.dealCount, name };
    this.pollDelay = FIRST_POLL_MS;
    this.expectAnswer();
    // Hosts merge quick updates and deliver the last, so each one carries the whole queue.
    this.model.set("_commands", [
      ...this.unanswered,
      value === undefined ? command : { ...command, value },
    ]);
    this.model.save_changes();
  };

  /** Call for each board that arrives. */
  heard(): void {
    this.close();
    this.onSilence(false);
    if (this.unanswered.length) this.expectAnswer();
    if (!this.board.waiting) return;
    this.pollDelay = Math.min(this.pollDelay * 1.2, SLOWEST_POLL_MS);
    this.pollTimer = window.setTimeout(() => {
      this.expectAnswer();
      this.model.send({ type: "poll" });
    }, this.pollDelay);
  }

  close(): void {
    clearTimeout(this.pollTimer);
    clearTimeout(this.silenceTimer);
    this.silenceTimer = undefined;
  }

  private expectAnswer(): void {
    this.silenceTimer ??= window.setTimeout(() => this.onSilence(true), PATIENCE_MS);
  }
}
