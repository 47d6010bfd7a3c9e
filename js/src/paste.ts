// The box for a record or a board. It grows to a whole board, and picks out a faulty line.
import { button, h, setText } from "./dom";
import type { Part, Send } from "./part";
import type { Board, Deck } from "./protocol";

const BOARD_LINES = 9;

export function pasteBox(deck: Deck, send: Send): Part {
  const box = h("textarea", "field text", { rows: 1, spellcheck: "false", wrap: "off" });
  const fault = h("pre", "fault");
  const fit = () => {
    const isInUse = box.value || box.matches(":focus");
    box.rows = isInUse ? Math.max(BOARD_LINES, Math.min(box.value.split("\n").length, 20)) : 1;
    box.placeholder = isInUse ? `# For example:\n${deck.example}` : "a record or a board";
  };
  box.addEventListener("focus", fit);
  box.addEventListener("input", fit);
  let sent: string[] = [];
  const load = button("Load", () => {
    sent = box.value.split("\n");
    send("load", box.value);
  });
  const label = h("label", "wide", {}, h("span", "caption", {}, "Paste"), box);
  fit();

  function update({ message }: Board): void {
    const number = Number(/^line (\d+):/.exec(message?.text ?? "")?.[1]);
    const line = sent[number - 1];
    fault.hidden = line === undefined;
    setText(fault, `Line ${number}: ${line}`);
  }

  return { element: h("div", "group", {}, label, load, fault), update };
}
