% Library predicates that are simplest as rules. A project's own definitions never reach in here,
% and a name that starts with $ is hidden from projects.

member(X, [X|_]).
member(X, [_|Rest]) :- member(X, Rest).

memberchk(X, List) :- member(X, List), !.

select(X, [X|Rest], Rest).
select(X, [First|Rest], [First|Others]) :- select(X, Rest, Others).

append([], List, List).
append([First|Rest], List, [First|Joined]) :- append(Rest, List, Joined).

length(List, N) :- var(N), !, '$count'(List, 0, N).
length(List, N) :- N >= 0, '$has_length'(N, List).
'$count'([], N, N).
'$count'([_|Rest], Seen, N) :- More is Seen + 1, '$count'(Rest, More, N).
'$has_length'(0, List) :- !, List = [].
'$has_length'(N, [_|Rest]) :- Fewer is N - 1, '$has_length'(Fewer, Rest).

nth1(N, List, X) :- nonvar(N), !, N >= 1, '$at'(N, List, X).
nth1(N, List, X) :- '$numbered'(List, 1, N, X).
'$at'(1, [First|_], X) :- !, X = First.
'$at'(N, [_|Rest], X) :- Before is N - 1, '$at'(Before, Rest, X).
'$numbered'([X|_], N, N, X).
'$numbered'([_|Rest], Here, N, X) :- Next is Here + 1, '$numbered'(Rest, Next, N, X).

reverse(List, Reversed) :- '$onto'(List, [], Reversed).
'$onto'([], Done, Done).
'$onto'([First|Rest], Done, Reversed) :- '$onto'(Rest, [First|Done], Reversed).

sum_list(List, Sum) :- '$sum'(List, 0, Sum).
'$sum'([], Sum, Sum).
'$sum'([X|Rest], SoFar, Sum) :- Next is SoFar + X, '$sum'(Rest, Next, Sum).

max_list([First|Rest], Max) :- '$max'(Rest, First, Max).
'$max'([], Max, Max).
'$max'([X|Rest], SoFar, Max) :- Next is max(SoFar, X), '$max'(Rest, Next, Max).

min_list([First|Rest], Min) :- '$min'(Rest, First, Min).
'$min'([], Min, Min).
'$min'([X|Rest], SoFar, Min) :- Next is min(SoFar, X), '$min'(Rest, Next, Min).

list([Head|Tail], Head, Tail).

arg(N, Term, Argument) :- Term =.. [_|Arguments], nth1(N, Arguments, Argument).

functor(Term, Name, Arity) :- nonvar(Term), !, Term =.. [Name|Arguments], length(Arguments, Arity).
functor(Term, Name, Arity) :- Count is Arity, length(Arguments, Count), Term =.. [Name|Arguments].
