// The game review: the odds move by move, and the moments that mattered.
import { button, h, setText, svg, whenChanged } from "./dom";
import type { Part, Send } from "./part";
import type { Board, Review } from "./protocol";
import { percent, shown } from "./words";

type Finished = Required<Pick<Review, "chances" | "decisions" | "entries">>;

/** Each move is a solid line for what the choice did, then a dotted one for what the draw did. */
function plot({ chances, decisions }: Finished): SVGElement[] {
  const x = (place: number) => (100 * place) / decisions.length;
  const y = (win: number) => 100 - 100 * win;
  const paths = { decision: "", luck: "", area: "M0 100" };
  for (const [place, decision] of decisions.entries()) {
    const [before, after] = [chances[place]?.win ?? 0, chances[place + 1]?.win ?? 0];
    const [from, middle, to] = [
      `${x(place)} ${y(before)}`,
      `${x(place + 0.5)} ${y(before + decision)}`,
      `${x(place + 1)} ${y(after)}`,
    ];
    paths.decision += `M${from}L${middle}`;
    paths[Math.abs(after - before - decision) < 0.002 ? "decision" : "luck"] += `M${middle}L${to}`;
    paths.area += `L${from}L${middle}L${to}`;
  }
  paths.area += "V100Z";
  const grid = svg("path", "grid", { d: "M0 0H100M0 50H100M0 100H100" });
  return [
    grid,
    ...(["area", "luck", "decision"] as const).map((name) => svg("path", name, { d: paths[name] })),
  ];
}

export function reviewPanel(send: Send): Part {
  const summary = h("p", "", { "aria-live": "polite" });
  const close = button("Close review", () => send("close_review"), "quiet");
  const lines = svg("svg", "", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  const cursor = h("span", "cursor");
  const markers = h("span");
  const area = h("div", "plot", {}, lines, cursor, markers);
  const axis = h(
    "div",
    "axis detail",
    {},
    ...["100%", "50%", "0%"].map((label) => h("span", "", {}, label)),
  );
  const chart = h(
    "div",
    "chart",
    { role: "img", "aria-label": "Chart of the chance to win through the game" },
    axis,
    area,
  );
  const here = h("span", "whole");
  const legend = h(
    "p",
    "group detail",
    {},
    here,
    h("span", "key", {}, "your choices"),
    h("span", "key dotted", {}, "luck of the draw"),
  );
  const list = h("div", "entries");
  const body = h("div", "review", {}, chart, legend, list);
  const heading = h("div", "group", {}, h("strong", "wide", {}, "Review"), close);
  const element = h("div", "strip", {}, heading, summary, body);

  let length = 1;
  area.addEventListener("click", ({ clientX }) => {
    const { left, width } = area.getBoundingClientRect();
    send("look", Math.max(0, Math.min(length, Math.round(((clientX - left) / width) * length))));
  });

  const draw = whenChanged((review: Finished) => {
    length = review.decisions.length;
    lines.replaceChildren(...plot(review));
    markers.replaceChildren();
    list.replaceChildren();
    const marked = new Set<number>();
    for (const { place, label, text } of review.entries) {
      const marker = h("span", marked.has(place) ? "marker beside" : "marker", {}, label);
      marked.add(place);
      marker.style.left = `${(100 * place) / length}%`;
      marker.style.top = `${100 - 100 * (review.chances[place]?.win ?? 0)}%`;
      marker.addEventListener("click", (event) => {
        event.stopPropagation();
        send("look", place);
      });
      markers.append(marker);
      const words = [
        h("span", "marker", { "aria-hidden": "true" }, label),
        h("span", "", {}, shown(text)),
      ];
      const entry = button(words, () => send("look", place), "entry");
      entry.dataset.place = String(place);
      list.append(entry);
    }
  });

  function update({ review }: Board): void {
    element.hidden = !review;
    body.hidden = !review?.chances;
    const progress = `Reviewing… ${Math.round((review?.progress ?? 0) * 100)}%`;
    setText(summary, review ? shown(review.summary ?? review.error ?? progress) : "");
    summary.setAttribute("aria-busy", String(Boolean(review?.pending)));
    if (!review?.chances) return;
    const { chances, decisions = [], entries = [], place } = review;
    draw({ chances, decisions, entries });
    const chance = place === undefined ? undefined : chances[place];
    cursor.hidden = !chance;
    cursor.style.left = `${(100 * (place ?? 0)) / length}%`;
    const when = place ? `after move ${place}` : "at the start";
    setText(here, chance ? `Chance to win ${when}: ${percent(chance)}` : "This is another line.");
    for (const entry of list.querySelectorAll("button")) {
      entry.setAttribute("aria-current", String(entry.dataset.place === String(place)));
    }
  }

  return { element, update };
}
