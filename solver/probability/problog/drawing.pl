% ---- How drawing works: the same in every program ----
% A set's contents are a list of Kind-Count pairs, always in the same order.

% One random pick walks along the list, and stops at each kind with the chance Count/Total.
Count/Total::stops_at(Set, Turn, Kind, Count, Total).
picks(Set, Turn, [Kind-Count|_], Total, Kind) :- Count > 0, stops_at(Set, Turn, Kind, Count, Total).
picks(Set, Turn, [_-0|Later], Total, Kind) :- picks(Set, Turn, Later, Total, Kind).
picks(Set, Turn, [Passed-Count|Later], Total, Kind) :-
    Count > 0, Count < Total, \+ stops_at(Set, Turn, Passed, Count, Total),
    Left is Total - Count, picks(Set, Turn, Later, Left, Kind).

% after(Set, Turns, Pool, Taken): what is left to pick from, and what has been taken.
after(Set, 0, Pool, Nothing) :- draw(Set, Source, _, _), contents(Source, Pool), combined(Pool, -1, Pool, Nothing).
after(Set, Turn, Pool, Taken) :-
    Turn > 0, Previous is Turn - 1, after(Set, Previous, OldPool, OldTaken),
    size(OldPool, Total), picks(Set, Turn, OldPool, Total, Kind), changed(OldTaken, Kind, 1, Taken),
    draw(Set, _, _, Mode), pool_change(Mode, Change), changed(OldPool, Kind, Change, Pool).
pool_change(with_replacement, 0).
pool_change(without_replacement, -1).

contents(Set, Members) :- group(Set, Members).
contents(Set, Taken) :- draw(Set, _, Turns, _), after(Set, Turns, _, Taken).
contents(Set, Left) :- rest(Set, Drawn), draw(Drawn, _, Turns, _), after(Drawn, Turns, Left, _).
contents(Set, Members) :- union(Set, Parts), poured(Parts, Members).
poured([Part], Members) :- contents(Part, Members).
poured([Part, Next|Later], Members) :- contents(Part, A), poured([Next|Later], B), combined(A, 1, B, Members).

combined([], _, [], []).
combined([Kind-A|As], Sign, [Kind-B|Bs], [Kind-C|Cs]) :- C is A + Sign * B, combined(As, Sign, Bs, Cs).
changed([Kind-Old|Later], Kind, Change, [Kind-New|Later]) :- New is Old + Change.
changed([Other-N|Later], Kind, Change, [Other-N|Changed]) :- Other \= Kind, changed(Later, Kind, Change, Changed).
size([], 0).
size([_-Count|Later], Size) :- size(Later, Others), Size is Others + Count.

% ---- What can be asked of a set ----
count(Set, Trait, Low, High) :- values(Set, Trait, Values), occurrences(yes, Values, N), N >= Low, N =< High.
all_same(Set, Attribute) :- values(Set, Attribute, Values), sort(Values, Distinct), length(Distinct, N), N < 2.
all_different(Set, Attribute) :-
    values(Set, Attribute, Values), sort(Values, Distinct), length(Values, N), length(Distinct, N).
aggregate(Set, Attribute, average, Result) :-
    aggregate(Set, Attribute, sum, Sum), contents(Set, Members), size(Members, N), Result is Sum / N.
aggregate(Set, Attribute, Function, Result) :-
    Function \= average, values(Set, Attribute, Numbers), reduced(Function, Numbers, Result).

values(Set, Attribute, Values) :- contents(Set, Members), spelled(Members, Attribute, Values).
spelled([], _, []).
spelled([_-0|Later], Attribute, Values) :- spelled(Later, Attribute, Values).
spelled([Kind-Count|Later], Attribute, [Value|Values]) :-
    Count > 0, value(Kind, Attribute, Value), Fewer is Count - 1, spelled([Kind-Fewer|Later], Attribute, Values).
occurrences(_, [], 0).
occurrences(X, [X|Xs], N) :- occurrences(X, Xs, M), N is M + 1.
occurrences(X, [Y|Xs], N) :- X \= Y, occurrences(X, Xs, N).
reduced(_, [X], X).
reduced(Function, [X, Y|Xs], Result) :- reduced(Function, [Y|Xs], Others), applied(Function, X, Others, Result).
applied(sum, X, Y, Z) :- Z is X + Y.
applied(product, X, Y, Z) :- Z is X * Y.
applied(min, X, Y, Z) :- Z is min(X, Y).
applied(max, X, Y, Z) :- Z is max(X, Y).

is_prime(X) :- X > 1, X =:= floor(X), \+ has_divisor(X).
has_divisor(X) :- Root is floor(sqrt(X)), between(2, Root, Divisor), X mod Divisor =:= 0.
is_square(X) :- X >= 0, Root is round(sqrt(X)), Root * Root =:= X.

% ProbLog refuses a predicate that has no clause at all.
draw(none, none, 0, none) :- fail.
rest(none, none) :- fail.
union(none, none) :- fail.
