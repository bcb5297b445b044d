/** Logs of a shop with 99 customers, each of whom asks, is told a price or refused, pays, and comes back. */

export const SHOP = `a(buyer, B) ::
  ask(Item) => a(seller, S) <- wants(Item) then
  ( (price(P) <= a(seller, S) then pay(P) => a(seller, S)) or sorry <= a(seller, S) ) then
  a(buyer, B).
a(seller, S) ::
  ask(Item) <= a(buyer, B) then
  ( (price(P) => a(buyer, B) <- costs(Item, P) then pay(P) <= a(buyer, B)) or sorry => a(buyer, B) ) then
  a(seller, S).
agents 99 play buyer.
agent shop plays seller.
`;

/** The shop serves a customer at random among those who wait, of whom there are about `waiting`. No two prices are the same. */
export function* shopLog(lines: number, waiting: number): Generator<string> {
  let [state, count] = [1, 0];
  const below = (bound: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
  const line = (from: string, to: string, message: string) => {
    count++;
    return `${JSON.stringify({ from, to, message })}\n`;
  };
  const [idle, queue] = [Array.from({ length: 99 }, (_, at) => `buyer${at + 1}`), [] as string[]];
  while (count < lines) {
    const [from, to] = queue.length < waiting ? [idle, queue] : [queue, idle];
    const [buyer = ""] = from.splice(below(from.length), 1);
    to.push(buyer);
    if (to === queue) yield line(buyer, "shop", `ask(item${below(500)})`);
    else if (below(5) === 0) yield line("shop", buyer, "sorry");
    else yield line("shop", buyer, `price(${count})`) + line(buyer, "shop", `pay(${count - 1})`);
  }
}
