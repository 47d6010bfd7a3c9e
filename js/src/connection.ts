// Sends commands so that none is lost, asks for slow answers, and notices a silent kernel.
import type { AnyModel } from "@anywidget/types";
import type { Board, Deck, Order } from "./protocol";

const PATIENCE_MS = 3000;
const FIRST_POLL_MS = 20;
const SLOWEST_POLL_MS = 250;

export interface Command {
  sender: string;
  id: number;
  scene: number;
  name: Order[0];
  /** Left out rather than null, which Python in a browser does not read as None. */
  value?: string | number;
}

export interface Traits {
  _deck: Deck;
  _board: Board;
  _commands: Command[];
}

interface Listener {
  /** A board has arrived, or a command has been sent. */
  onChange(): void;
  onSilence(silent: boolean): void;
}

export class Connection {
  private readonly sender = Math.random().toString(36).slice(2);
  private sent = 0;
  private pollDelay = FIRST_POLL_MS;
  private pollTimer?: number;
  private silenceTimer?: number;
  private wasSilent = false;
  private onGames?: (text: string) => void;

  constructor(
    private readonly model: AnyModel<Traits>,
    private readonly listener: Listener,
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

  open(): void {
    this.model.on("change:_board", this.heard);
    this.model.on("msg:custom", this.received);
    this.model.send({ type: "shown" });
    this.heard();
  }

  close(): void {
    this.model.off("change:_board", this.heard);
    this.model.off("msg:custom", this.received);
    this.stopTimers();
  }

  send = (...[name, value]: Order): void => {
    const command = { sender: this.sender, id: ++this.sent, scene: this.board.scene, name };
    if (name !== "poll") this.pollDelay = FIRST_POLL_MS;
    this.expectAnswer();
    // Hosts merge quick updates and deliver the last, so each one carries the whole queue.
    this.model.set("_commands", [
      ...this.unanswered,
      value === undefined ? command : { ...command, value },
    ]);
    this.listener.onChange();
    this.model.save_changes();
    // After an update is lost, the host holds back all later ones. Polls still get through.
    if (this.wasSilent) this.poll();
  };

  /** Ask for the journal's text, which is too large to send with every board. */
  fetchGames(onGames: (text: string) => void): void {
    this.onGames = onGames;
    this.expectAnswer();
    this.model.send({ type: "download" });
  }

  private received = ({ type, text }: { type: string; text: string }): void => {
    if (type !== "download") return;
    this.onGames?.(text);
    this.onGames = undefined;
  };

  private heard = (): void => {
    if (!this.board.columns) return;
    this.stopTimers();
    this.listener.onSilence(false);
    this.listener.onChange();
    if (this.unanswered.length) this.expectAnswer();
    if (!this.board.waiting) return;
    this.pollDelay = Math.min(this.pollDelay * 1.2, SLOWEST_POLL_MS);
    // An errand ends in a move, and marimo runs dependent cells only when the page sets a trait.
    const ask = () => (this.board.errand ? this.send("poll") : this.poll());
    this.pollTimer = window.setTimeout(ask, this.pollDelay);
  };

  private poll(): void {
    this.expectAnswer();
    this.model.send({ type: "poll", commands: this.unanswered });
  }

  private expectAnswer(): void {
    this.silenceTimer ??= window.setInterval(() => {
      this.wasSilent = true;
      this.listener.onSilence(true);
      this.poll();
    }, PATIENCE_MS);
  }

  private stopTimers(): void {
    clearTimeout(this.pollTimer);
    clearInterval(this.silenceTimer);
    this.silenceTimer = undefined;
  }
}
