/** The invitation, and who has taken it up. */

import { encode } from "uqr";
import type { HostCommand, Projection } from "../ts/api";
import { button, html, svg } from "../ts/dom";
import { counted } from "./parts";

/** A camera needs dark on light with a margin, whatever the theme is. */
function qrCode(link: string): SVGElement {
  const { size, data } = encode(link, { border: 4 });
  const dots = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  const frame = {
    class: "qr",
    viewBox: `0 0 ${size} ${size}`,
    role: "img",
    "aria-label": "The invitation as a QR code",
  };
  return svg("svg", frame, svg("path", { d: dots.join("") }));
}

function grouping({ players: { length }, group_size: size }: Projection): string {
  if (length === 0) return "Nobody has joined yet.";
  const joined = `${length.toLocaleString("en")} ${length === 1 ? "has" : "have"} joined`;
  if (size === null) return `${joined}, and all play together.`;
  const empty = (size - (length % size)) % size;
  const programs = empty > 0 ? `, with ${counted(empty, "seat")} left for programs` : "";
  return `${joined}. That makes ${counted(Math.ceil(length / size), "group")}${programs}.`;
}

export function lobby(link: string, relay: string, obey: (command: HostCommand) => void) {
  const address = html("input", { readonly: "", value: link, "aria-label": "Invitation" });
  address.onfocus = () => address.select();
  const copy = button(
    {},
    async () => {
      address.focus();
      // A page on plain http has no clipboard.
      const isCopied = await navigator.clipboard?.writeText(link).then(
        () => true,
        () => false,
      );
      copy.textContent = isCopied ? "Copied" : "Press Ctrl+C";
    },
    "Copy link",
  );
  const isLocal = [link, relay].some((it) => /^(localhost|127\.|\[::1\])/.test(new URL(it).hostname));
  const caution =
    "This invitation works only on this computer. For phones, give this computer's address on the network to both the site and the relay.";
  const [status, names] = [html("p", { role: "status" }), html("ul", { class: "names", "aria-label": "Players" })];
  let admits = true;
  const door = button({}, () => obey({ admit: !admits }));
  const start = button({ class: "primary" }, () => obey({ start_round: 1 }), "Start the game");
  const heading = html("h2");
  const invitation = html(
    "div",
    { class: "invitation" },
    qrCode(link),
    html("p", { class: "address" }, address, copy),
    isLocal ? html("p", { class: "caution" }, caution) : "",
  );
  const element = html(
    "section",
    { class: "lobby" },
    invitation,
    html("div", {}, heading, status, html("p", { class: "actions" }, start, door), names),
  );

  // A name stays where it is while others join, so that its button keeps the focus.
  const listed = new Map<number, Element>();
  const show = (projection: Projection) => {
    const players = new Map(projection.players);
    admits = projection.admits;
    element.classList.toggle("closed", !admits);
    heading.textContent = admits ? "Scan the code to join" : "The lobby is closed";
    door.textContent = admits ? "Close the lobby" : "Open the lobby again";
    status.textContent = grouping(projection);
    start.disabled = players.size === 0;
    for (const [number, item] of listed) if (!players.has(number) && listed.delete(number)) item.remove();
    for (const [number, name] of players) {
      if (listed.has(number)) continue;
      const remove = button(
        { class: "quiet", "aria-label": `Remove ${name}`, title: "Remove" },
        () => obey({ remove: number }),
        "×",
      );
      listed.set(number, names.appendChild(html("li", {}, html("bdi", {}, name), remove)));
    }
  };
  return { element, show };
}
