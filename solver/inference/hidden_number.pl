% A number is put through some steps, and the result is known.

hidden_number(by(hidden_number, solve(x, equal(Worked, n(I))))) :- result(Last, I), worked(Last, Worked).

worked(0, x).
worked(Step, Term) :-
    applied(Step, Sign, I), Before is Step - 1, worked(Before, Inner), Term =.. [Sign, Inner, n(I)].
