% answer(Rank, Proof): which rules answer each kind of question. A lower rank is surer.

answer(Rank, P) :- asks(amount), how_much(asked, Rank, P).
answer(1, P) :- asks(amount), groups_made(P).
answer(0, P) :- asks(amount), in_proportion(P).
answer(2, P) :- asks(amount), cue(left), remainder(P).
answer(1, P) :- asks(amount), cue(rest), rest_of_groups(P).

answer(1, P) :- asks(each), stated_rate(asked, P).
answer(2, P) :- asks(each), \+ stated_rate(asked, _), in_each(P).

answer(1, P) :- asks(shortfall), shortfall(asked, P).
answer(1, P) :- asks(change), money_back(P).

answer(Rank, by(difference, difference(A, B))) :- asks(more), both(Rank, A, B).
answer(Rank, by(difference, difference(B, A))) :- asks(less), both(Rank, A, B).
answer(Rank, by(how_many_times, how_many_times(A, B))) :- asks(times), both(Rank, A, B).

answer(1, P) :- asks(number), hidden_number(P).

both(Rank, A, B) :- how_much(asked, RankA, A), how_much(other, RankB, B), Rank is max(RankA, RankB).

% how_much(D, Rank, Proof): the amount that D describes.
how_much(D, 2, P) :- state(D, When), \+ within(D, _), held(D, When, P).
how_much(D, 2, by(sum, total([P|Ps]))) :- \+ state(D, _), done(D, [P|Ps]).
how_much(D, 3, P) :- \+ state(D, _), about(D, End, _, _), state(End, end), unnumbered_deed(D), missing_change(D, P).
how_much(D, 3, P) :- remaining_part(D, P).
how_much(D, 4, by(any_verb, total([P|Ps]))) :- any_verb(D), \+ within(D, _), everything(D, [P|Ps]).

unnumbered_deed(D) :- done(D, []).
unnumbered_deed(D) :- done(D, [as(_, _, some)]).
