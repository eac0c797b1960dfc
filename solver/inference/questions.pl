% answer(Rank, Proof): which rules answer each kind of question. A lower rank is surer.

answer(Rank, P) :- asks(Kind), answer(Kind, Rank, P).

answer(amount, 0, P) :- goes_with(_, _), in_proportion(P).
answer(amount, 1, P) :- asks_groups(_, _, _, _), groups_made(P).
answer(amount, 1, P) :- cue(rest), part(_, _), rest_of_groups(P).
answer(amount, 2, P) :- cue(left), remainder(P).
answer(amount, Rank, P) :- how_much(asked, Rank, P).

answer(each, 1, P) :- stated_rate(asked, P).
answer(each, 2, P) :- \+ stated_rate(asked, _), in_each(P).
answer(each, 3, P) :- cue(left), remainder(P).

answer(shortfall, 1, P) :- shortfall(asked, P).
answer(change, 1, P) :- money_back(P).
answer(change, 2, P) :- \+ (about(asked, T, _, _), price(T)), held(asked, end, P).
answer(number, 1, P) :- hidden_number(P).

answer(more, Rank, by(difference, difference(A, B))) :- both(Rank, A, B).
answer(less, Rank, by(difference, difference(B, A))) :- both(Rank, A, B).
answer(times, Rank, by(how_many_times, how_many_times(A, B))) :- both(Rank, A, B).

both(Rank, A, B) :- how_much(asked, RankA, A), how_much(other, RankB, B), A \= B, Rank is max(RankA, RankB).

% how_much(D, Rank, Proof): the amount that D describes.
how_much(D, 2, P) :- state(D, When), \+ within(D, _), held(D, When, P).
how_much(D, Rank, P) :- \+ state(D, _), done(D, Parts), deed_amount(D, Parts, Rank, P).
how_much(D, 3, P) :- within(D, _), remaining_part(D, P).
how_much(D, 4, by(any_verb, total([P|Ps]))) :- any_verb(D), \+ within(D, _), everything(D, [P|Ps]).

deed_amount(_, [P|Ps], 2, by(sum, total([P|Ps]))).
deed_amount(D, [], 3, P) :- missing_change(D, P).
deed_amount(D, [as(_, _, some)], 3, P) :- missing_change(D, P).
