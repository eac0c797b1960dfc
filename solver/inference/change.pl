% Gains and losses change what one has. The end, the start or the change may be asked.

% ledger(D, Holder, Starts, Changes, Ends) for D's kind of thing.
ledger(D, H, Starts, Changes, Ends) :-
    findall(at(E, T)-Entry, entry(D, H, T, E, Entry), Pairs),
    in_order(Pairs, Entries),
    split(Entries, Starts, Changes, Ends).

entry(D, H, T, E, Entry) :- relevant(D, T, E, P), side(H, E, Side), entry_for(H, T, E, Side, P, Entry).

entry_for(H, _, E, Side, P, held(When, P)) :- state(E, When), Side \= outsider, Side \= party, agrees(H, E).
entry_for(_, T, E, Side, P, Entry) :- \+ state(E, _), deed(T, E, Action), change(Action, Side, P, Entry).

% A deed whose effect is not known leaves an entry that no rule accepts, and so stops the proof.
change(Action, Side, P, change(Effect, by(Action, P))) :- effect(Action, Side, Effect).
change(other, _, P, change(loss, by(assumed_loss, P))) :- cue(left).
change(other, _, P, change(unclear, by(other, P))) :- \+ cue(left).
change(Action, Side, P, change(unclear, by(Action, P))) :- Action \= other, \+ effect(Action, Side, _).

split([], [], [], []).
split([held(start, P)|Es], [P|Ss], Cs, Ns) :- split(Es, Ss, Cs, Ns).
split([held(end, P)|Es], Ss, Cs, [P|Ns]) :- split(Es, Ss, Cs, Ns).
split([change(Effect, P)|Es], Ss, [Effect-P|Cs], Ns) :- split(Es, Ss, Cs, Ns).

% What is held after the changes. Someone with no start had none.
after([S|Ss], Changes, P) :- forward(total([S|Ss]), Changes, P).
after([], [gain-First|Changes], P) :- gathered([First], Changes, P).

gathered(Gains, [], total(Gains)).
gathered(Gains, [gain-Next|Changes], P) :- gathered([total(Gains), Next], Changes, P).
gathered(Gains, [loss-Next|Changes], P) :- forward(total(Gains), [loss-Next|Changes], P).

forward(P, [], P).
forward(Held, [gain-X|Changes], P) :- forward(gain(Held, X), Changes, P).
forward(Held, [loss-X|Changes], P) :- forward(loss(Held, X), Changes, P).

% What was held before them: the last is undone first.
backward(P, [], P).
backward(End, [gain-X|Changes], before_gain(P, X)) :- backward(End, Changes, P).
backward(End, [loss-X|Changes], before_loss(P, X)) :- backward(End, Changes, P).

held(D, end, P) :- ledger(D, D, Starts, Changes, Ends), held_last(Starts, Changes, Ends, P).
held(D, start, P) :- ledger(D, D, Starts, Changes, Ends), held_first(Starts, Changes, Ends, P).

held_last([S|Ss], [], [], by(sum, total([S|Ss]))).
held_last(Starts, [C|Cs], [], by(end_asked, P)) :- after(Starts, [C|Cs], P).
held_last(_, _, [E|Es], by(stated_end, total([E|Es]))).

held_first([S|Ss], _, _, by(stated_start, total([S|Ss]))).
held_first(Starts, [C|Cs], [E|Es], by(start_asked, P)) :- unknown_start(Starts), backward(total([E|Es]), [C|Cs], P).

unknown_start([]).
unknown_start([as(_, _, some)]).

% The one change that the story does not number is what lies between the start and the end.
missing_change(D, by(change_asked, P)) :-
    about(D, H, _, _), state(H, end),
    ledger(D, H, Starts, Changes, [E|Es]),
    gap(D, H, Changes, Before, Effect, After),
    after(Starts, Before, From), backward(total([E|Es]), After, To),
    between_states(Effect, From, To, P).

gap(_, _, Changes, Before, Effect, After) :- unnumbered(Changes, Before, Effect, After).
gap(D, H, Changes, Changes, Effect, []) :- side(H, D, Side), deed(D, D, Action), effect(Action, Side, Effect).

gap(D, H, Changes, Changes, unclear, []) :- side(H, D, _), action(D, other).

unnumbered([Effect-by(_, as(_, _, some))|After], [], Effect, After).
unnumbered([C|Cs], [C|Before], Effect, After) :- unnumbered(Cs, Before, Effect, After).

between_states(gain, From, To, gained(From, To)).
between_states(loss, From, To, lost(From, To)).
between_states(unclear, From, To, gained(From, To)).  % only one of these two is not negative
between_states(unclear, From, To, lost(From, To)).
