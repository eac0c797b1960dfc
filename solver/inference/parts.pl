% Parts and a whole: sums over kinds, people, times and places; the remaining part; what is still needed.

% told(D, T, E): E is the deed that D describes, in its own words or by entailment.
told(D, _, E) :- same_verb(D, E), side(D, E, agent).
told(D, _, E) :- same_verb(D, E), side(D, E, scene).
told(D, T, E) :- \+ same_verb(D, _), entailed(D, T, E).
told(D, T, E) :- money(D), entailed(D, T, E).

entailed(D, T, E) :- deed(D, D, Asked), deed(T, E, Action), side(D, E, Side), implies(Action, Side, Asked).

done(D, Parts) :-
    findall(at(E, T)-P, (relevant(D, T, E, P), agrees(D, E), \+ within(D, E), told(D, T, E)), Pairs),
    in_order(Pairs, Parts).

% Every amount of D's thing, whatever its verb.
everything(D, Parts) :-
    findall(at(E, T)-P, (relevant(D, T, E, P), agrees(D, E), side(D, E, Side), Side \= outsider), Pairs),
    in_order(Pairs, Parts).

% The part that the story does not number is the whole without the others.
remaining_part(D, by(remaining_part, rest(total(Whole), [P|Ps]))) :-
    findall(V-X, (within(D, V), value(V, X)), Wholes), in_order(Wholes, Whole),
    findall(at(E, T)-X, (within(D, W), part(T, W), relevant(W, T, E, X), X \= as(_, _, some)), Pairs),
    in_order(Pairs, [P|Ps]).

% What is still needed is the goal without what one has, or has done.
shortfall(D, by(still_needed, rest(total([G|Gs]), [P|Ps]))) :-
    findall(at(E, T)-X, (relevant(D, T, E, X), goal(T, E)), Goals), in_order(Goals, [G|Gs]),
    findall(at(E, T)-X, (relevant(D, T, E, X), \+ goal(T, E)), Others), in_order(Others, [P|Ps]).
shortfall(D, by(still_needed, rest(Goal, [P|Ps]))) :-
    \+ (about(D, T, _, _), goal(T, T)),
    everything(D, [Goal, P|Ps]).

% Change is the money handed over without the prices of what was bought.
money_back(by(money_back, rest(Paid, total([P|Ps])))) :-
    relevant(asked, T, T, Paid), \+ price(T),
    findall(at(E, U)-X, (relevant(asked, U, E, X), U \= T), Prices), in_order(Prices, [P|Ps]),
    \+ (about(asked, Other, _, _), Other \= T, \+ price(Other)).

price(T) :- rate(T, _).
price(T) :- action(T, buy).
price(T) :- action(T, cost).

goal(_, E) :- action(E, need).
goal(_, E) :- action(E, cost).
