// Draws what Python sends and reports what the player did. It knows no rule of the game.
import type { RenderProps } from "@anywidget/types";
import { Connection } from "./connection";
import { h } from "./dom";
import { drawers } from "./drawers";
import { felt } from "./felt";
import { listenForKeys } from "./keyboard";
import { explorePanel, oddsMeter } from "./meters";
import { replayBar, strategyBar } from "./playback";
import type { Traits } from "./protocol";
import { reviewPanel } from "./review";
import { scorecard } from "./scorecard";
import { status } from "./status";
import { followTheme } from "./theme";
import { dealBar, moveBar } from "./toolbars";

function render({ model, el }: RenderProps<Traits>): () => void {
  const lifetime = new AbortController();
  const deck = model.get("_deck");
  const connection = new Connection(model, (silent) => statusLine.setSilent(silent));
  const { send } = connection;
  const statusLine = status(deck, send);
  const drawerSet = drawers(deck, send);
  const parts = [
    dealBar(deck, send),
    felt(deck, send),
    statusLine,
    moveBar(send, drawerSet.buttons),
    replayBar(connection, lifetime.signal),
    strategyBar(connection, lifetime.signal),
    oddsMeter(),
    explorePanel(deck, send),
    scorecard(),
    reviewPanel(send),
    drawerSet,
  ];
  const attributes = { role: "group", "aria-label": "Golf Solitaire table", tabindex: 0 };
  const root = h("div", "table", attributes, ...parts.map((part) => part.element));

  function update(): void {
    const { board } = connection;
    if (!board.columns) return;
    const focused = root.querySelector(":focus");
    root.toggleAttribute("data-four-colour", board.options.four_colour);
    for (const part of parts) part.update(board);
    // When a focused control goes away, the next key must still come here, not to the notebook.
    if (focused && (!focused.isConnected || focused.closest("[hidden]")))
      root.focus({ preventScroll: true });
    connection.heard();
  }

  // Safari does not focus a clicked button, and no browser focuses a clicked card.
  root.addEventListener("click", () => {
    if (!root.matches(":focus-within")) root.focus({ preventScroll: true });
  });
  listenForKeys(root, send);
  followTheme(root, lifetime.signal);
  model.on("change:_board", update);
  update();
  el.append(root);

  return () => {
    model.off("change:_board", update);
    connection.close();
    lifetime.abort();
    root.remove();
  };
}

export default { render };
