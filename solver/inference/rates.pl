% Equal groups in the other two directions (amounts.pl multiplies), and proportion.

% pool(D, Proof): all that there is of D's thing, to be shared out or grouped.
pool(D, P) :- about(D, T, _, _), \+ (about(D, U, _, _), U \= T, U \= D), relevant(D, T, _, P).
pool(D, P) :- about(D, T, _, _), about(D, U, _, _), T \= D, U \= D, T < U, pooled(D, P).

pooled(D, by(sum, total([P|Ps]))) :- retold(D), done(D, [P|Ps]).
pooled(D, by(any_verb, total([P|Ps]))) :- any_verb(D), \+ retold(D), everything(D, [P|Ps]).
pooled(D, P) :- \+ retold(D), ledger(D, D, Starts, Changes, Ends), available(Starts, Changes, Ends, P).

% "She reads 5 pages a day" groups only the pages that were read.
retold(D) :- same_verb(D, T), T \= D, about(D, T, _, _), \+ state(T, _).

available(Starts, Changes, [], by(end_asked, P)) :- after(Starts, Changes, P).
available([S|Ss], [], [End], by(change_asked, lost(total([S|Ss]), End))).

% How many groups? Of these three, only those that give a sensible number survive.
groups_made(as(From, To, by(number_of_groups, fit(All, n(I))))) :- to_group(All, I, From, To).
groups_made(by(round_up, groups_needed(All, n(I)))) :- cue(up), to_group(All, I, same, same).
groups_made(by(round_down, full_groups(All, n(I)))) :- cue(down), to_group(All, I, same, same).

to_group(All, I, From, To) :- asks_groups(R, I, From, To), pool(R, All).

% How many in each?
in_each(by(size_of_group, share(All, Count))) :- to_share(All, Count).
in_each(by(round_down, full_share(All, Count))) :- cue(down), to_share(All, Count).

to_share(All, total([C|Cs])) :-
    findall(N-as(From, To, P), (sharers(N, From, To), value(N, P)), Pairs), in_order(Pairs, [C|Cs]),
    pool(asked, All).

stated_rate(D, by(stated_rate, total([P|Ps]))) :-
    findall(R-as(From, To, n(I)), (about(D, R, From, To), same_per(R), agrees(D, R), rate(R, I)), Pairs),
    in_order(Pairs, [P|Ps]).

% The groups that are still to do: 16 onions, 7 of them peeled, 3 minutes each.
rest_of_groups(as(From, To, by(equal_groups, groups(by(remaining_part, rest(Whole, Done)), n(I))))) :-
    about(asked, R, From, To), counts(R, W, _, same, same), part(N, W), rate(R, I), value(W, Whole), value(N, Done).

% What does not fill a group.
remainder(by(remainder, left_over(All, n(I)))) :-
    about(asked, R, same, same), rate(R, I), \+ counts(R, _, _, _, _), pool(R, All).
remainder(by(remainder, left_over(All, Count))) :- sharers(_, _, _), to_share(All, Count).

% A goes with B. What goes with another amount of A's kind?
in_proportion(as(From, To, by(proportion, proportion(n(IA), n(IB), New)))) :-
    about(asked, B, From, To), goes_with(A, B), quantity(A, IA), quantity(B, IB),
    relevant(A, N, N, New), N > A, N > B, \+ (goes_with(N, Known), about(asked, Known, _, _)).
