% What one deed says about another, and about what people have. Verbs get their class in locales/.

% deed(T, E, Action): money moves against the goods, so buying and a price give paying.
deed(T, E, Action) :- action(E, Action), \+ money(T).
deed(T, E, Action) :- money(T), action(E, Done), in_money(Done, Action).

in_money(buy, pay).
in_money(sell, get).
in_money(make, get).
in_money(use, pay).
in_money(Action, Action) :- Action \= buy, Action \= sell, Action \= make, Action \= use.

% implies(Action, Side, Other): whoever has this side in the first has done the second.
implies(pay, agent, pay).
implies(cost, scene, pay).
implies(cost, outsider, pay).
implies(pay, agent, cost).
implies(pay, scene, cost).
implies(cost, scene, cost).
implies(pay, scene, pay).
implies(pay, agent, need).
implies(cost, scene, need).
implies(cost, outsider, need).
implies(get, agent, get).
implies(get, scene, get).
implies(buy, agent, get).
implies(take, agent, get).
implies(give, party, get).
implies(pay, party, get).
implies(sell, party, buy).
implies(buy, party, sell).
implies(get, party, give).

% effect(Action, Side, Effect) on what someone holds. The agent does it, the party is whom it is done to
% or from, the scene is a place, and an outsider's deed names the holder nowhere.
% Giving is losing for one and gaining for the other.
effect(give, agent, loss).   effect(give, party, gain).  effect(give, scene, loss).
effect(sell, agent, loss).   effect(sell, party, gain).  effect(sell, scene, loss).
effect(pay, agent, loss).    effect(pay, party, gain).   effect(pay, scene, loss).
effect(get, agent, gain).    effect(get, party, loss).   effect(get, scene, gain).
effect(buy, agent, gain).    effect(buy, party, loss).   effect(buy, scene, gain).
effect(take, agent, gain).   effect(take, party, loss).  effect(take, scene, loss).
effect(make, agent, gain).   effect(make, party, gain).  effect(make, scene, gain).
effect(put, agent, loss).    effect(put, party, gain).   effect(put, scene, gain).
effect(give, outsider, gain).
effect(use, _, loss).
effect(add, _, gain).
effect(remove, _, loss).
effect(cost, _, loss).
