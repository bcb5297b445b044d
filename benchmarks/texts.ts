/** Projects of any length, as a large one would be written: many small protocols, each with names of its own. */

export type Text = { name: string; text: string };

/** As many whole parts as come nearest to this many lines. */
function repeated(lines: number, part: (n: number) => string): string {
  const count = Math.max(1, Math.round(lines / (part(1).split("\n").length - 1)));
  return Array.from({ length: count }, (_, index) => part(index + 1)).join("");
}

/** Markets, each with five roles, two agents and a property. 21,000 lines have as many agents as a project may. */
export function lccText(lines: number): Text[] {
  const roles = (n: number) => `% Market ${n}: a buyer haggles until the price is right.
a(buyer${n}, B) ::
  ask${n}(Item) => a(seller${n}, S) <- wants${n}(Item) then
  a(haggler${n}(Item, S, 3), B).

a(haggler${n}(Item, S, Tries), B) ::
  price${n}(Item, P) <= a(seller${n}, S) then
  ( ( accept${n}(Item, P) => a(seller${n}, S) <- affordable${n}(Item, P) then
      bought${n}(Item) <- receipt${n}(Item) <= a(seller${n}, S) ) or
    ( counter${n}(Item, Q) => a(seller${n}, S) <- Tries > 0 and Q is P - 5 then
      a(haggler${n}(Item, S, Left), B) <- Left is Tries - 1 ) or
    quit${n} => a(seller${n}, S) <- Tries =:= 0 ).

a(seller${n}, S) ::
  ask${n}(Item) <= a(buyer${n}, B) then
  a(vendor${n}(Item, B, P), S) <- costs${n}(Item, P).

a(vendor${n}(Item, B, P), S) ::
  price${n}(Item, P) => a(buyer${n}, B) then
  ( ( accept${n}(Item, P) <= a(buyer${n}, B) then
      a(cashier${n}(Item, B), S) ) or
    ( counter${n}(Item, Q) <= a(buyer${n}, B) then
      a(vendor${n}(Item, B, R), S) <- R is (P + Q) div 2 ) or
    quit${n} <= a(buyer${n}, B) ).

a(cashier${n}(Item, B), S) ::
  receipt${n}(Item) => a(buyer${n}, B) then
  null <- assert(sold${n}(Item, B)) then
  a(seller${n}, S).

`;
  const cast = (n: number) => `agent ann${n} plays buyer${n}.
  wants${n}(book).
  budgets${n}([book - 38, lamp - 12, 'tea set' - 60]).
  affordable${n}(Item, P) :-
    budgets${n}(Budgets), member(Item - Most, Budgets), P =< Most.

agent ben${n} plays seller${n}.
  costs${n}(book, 40).
  costs${n}(lamp, 15).

always sober${n} :: not(plays(ann${n}, haggler${n}(_, _, 4))).

`;
  return [{ name: "markets.lcc", text: repeated(lines, (n) => roles(n) + cast(n)) }];
}

/** Two roles with a clause for each of thousands of states, whose messages differ only in their arguments. */
export function machineText(lines: number): Text[] {
  const round = (n: number) => `a(caller(round(${n}), Sum), C) ::
  ask(${n}, Sum) => a(adder, A) then a(caller(round(${n + 1}), Sum), C).
a(adder(round(${n})), A) ::
  ask(${n}, Sum) <= a(caller, C) then a(adder(round(${n + 1})), A).
`;
  const rest = `a(caller(round(${Math.ceil(lines / 4) + 1}), _), C) :: null.
a(adder(round(${Math.ceil(lines / 4) + 1})), A) :: null.
agent ann plays caller(round(1), 0).
agent ben plays adder(round(1)).
`;
  return [{ name: "rounds.lcc", text: repeated(lines, round) + rest }];
}

/** Auctions in the manner of Figure 7, each a protocol of its own, and a script for the first. */
export function aclText(lines: number): Text[] {
  const auction = (n: number) => `% Auction ${n}.
converse-function
[auction${n}]
Initiator: announce${n}(#Bidder${n},
  {protocol=auction${n}, item${n}=#item${n}, price${n}=#price${n}});
if #time > #timer${n}
then obliged #Seller${n}, declare${n}(#Bidder${n} U #Buyer${n}, null);
if intend #Seller${n} #Seller${n}, sell(#item${n}, member of #Bidder${n}, >=#price${n})
then permitted #Bidder${n}, accept${n}(#Seller${n} U #Bidder${n} U #Buyer${n});
if intend #Buyer${n} #Buyer${n}, buy(#item${n}, #Seller${n}, #price${n})
then obliged #Seller${n}, announce${n}(#Bidder${n} U #Buyer${n}, price${n}=#price${n}+3);

protocol-semantics
[auction${n}]
[announce${n}]
timer${n} := #time + 3;
if #Seller${n} = null
then (Seller${n} := S; Bidder${n} := R);
intend #Seller${n} #Seller${n},
  sell(#item${n}, member of #Bidder${n}, >=#price${n});
proposal${n} := buy(#item${n}, #Seller${n}, #price${n});
[accept${n}]
Bidder${n} := #Bidder${n} U #Buyer${n};
Buyer${n} := S;
Bidder${n} := #Bidder${n} \\ S;
paid${n} := #price${n};
[declare${n}]
p.obliged #Buyer${n}, buy(#item${n}, S, #paid${n});
terminate;

speech-act-semantics
[announce${n}] C
[declare${n}] C
[accept${n}]
if #proposal${n} != null then intend S, #proposal${n};

`;
  const script = `time 1
Joe, {Bob,Pat}, announce1, {protocol=auction1, item1=book, price1=40}, 1
Bob, {Joe,Pat}, accept1, null, 1
`;
  return [
    { name: "auctions.acl", text: repeated(lines, auction) },
    { name: "auctions.script", text: script },
  ];
}

/** Desks, each with its roles, scene, norm and transitions: 20 clauses in 31 lines. */
export function institutionText(lines: number): Text[] {
  const desk = (n: number) => `role reader${n}.
role clerk${n} is internal.
property shelf${n} = 1.

scene desk${n}.
  cast(clerk${n}, 1, 1).
  cast(reader${n}, 0, 2).
  start(open).
  closing([shut]).
  open -> open :: a(reader${n}, _) says borrow(Book) to a(clerk${n}, _)
    if atom(Book), get(shelf${n}, N), N > 0
    do add(shelf${n}, -1).
  open -> open :: a(reader${n}, R) says return(Book) to a(clerk${n}, _)
    if owes(R, desk${n}, return(Book))
    do add(shelf${n}, 1).
  open -> shut :: after 20.

norm bring_back${n} ::
  a(reader${n}, R) says borrow(Book) to a(clerk${n}, _) in desk${n}
  do oblige(R, desk${n}, return(Book)).

transition arrive${n} is xor.
  entry -> arrive${n} :: a(clerk${n}, X) ; a(reader${n}, X).
  arrive${n} -> new(desk${n}) :: a(clerk${n}, X).
  arrive${n} -> one(desk${n}) :: a(reader${n}, X).
  arrive${n} -> exit :: a(clerk${n}, X) ; a(reader${n}, X).

transition depart${n} is xor.
  desk${n} -> depart${n} :: a(clerk${n}, X) ; a(reader${n}, X).
  depart${n} -> exit :: a(clerk${n}, X) ; a(reader${n}, X).

`;
  return [{ name: "library.ei", text: `institution library.\n\n${repeated(lines, desk)}` }];
}
