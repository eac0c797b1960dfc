% The amounts of a story: those that it states, and those that follow from comparisons and rates.
% facts.py lists what the rules are told, and derivations.py the proof terms that they build.

% value(N, Proof)
value(N, n(I)) :- quantity(N, I).
value(N, k(1)) :- single(N).
value(N, P) :- unstated(N), inferred(N, P).

inferred(N, P) :- compared(N, [], P).
inferred(N, some) :- \+ compared(N, [], _).

% A comparison can be read in both directions. Used holds the comparisons on the way here.
compared(N, Used, by(comparison, more_than(P, n(I)))) :- exceeds(N, Base, I), base(Base, I, Used, P).
compared(N, Used, by(comparison, less_than(P, n(I)))) :- exceeds(Base, N, I), base(Base, I, Used, P).
compared(N, Used, by(times_as_many, times(P, n(I)))) :- multiple(N, Base, I), base(Base, I, Used, P).
compared(N, Used, by(times_as_many, times_fewer(P, n(I)))) :- multiple(Base, N, I), base(Base, I, Used, P).

base(N, _, _, n(I)) :- quantity(N, I).
base(N, I, Used, P) :- unstated(N), absent(I, Used), compared(N, [I|Used], P).

absent(_, []).
absent(X, [Y|Ys]) :- X \= Y, absent(X, Ys).

% derived(T, E, Proof): an amount of T's kind of thing, and E tells who does what with it.
% Buying 3 boxes (E) with 12 pens in each (T) is buying 36 pens.
derived(N, N, P) :- unstated(N), inferred(N, P).
derived(R, E, by(equal_groups, groups(as(From, To, Count), n(I)))) :-
    rate(R, I), counts(R, N, E, From, To), count(N, Count).
derived(R, R, some) :- rate(R, _), \+ counts(R, _, _, _, _).

% The count may itself come from a rate: 3 crates of 4 boxes of 12 pens.
count(N, P) :- value(N, P).
count(R, by(equal_groups, groups(as(From, To, Count), n(I)))) :-
    rate(R, I), counts(R, N, _, From, To), value(N, Count).

% relevant(D, T, E, Proof): an amount of the thing that D describes, in D's unit.
relevant(D, T, T, as(From, To, n(I))) :- about(D, T, From, To), T \= D, quantity(T, I).
relevant(D, T, E, as(From, To, P)) :- about(D, T, From, To), T \= D, \+ quantity(T, _), derived(T, E, P).

% The proofs of a list of Key-Proof pairs, in the order of the story.
in_order(Pairs, Proofs) :- sort(Pairs, Sorted), proofs(Sorted, Proofs).
proofs([], []).
proofs([_-P|Pairs], [P|Ps]) :- proofs(Pairs, Ps).
