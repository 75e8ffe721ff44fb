"""The pieces that random programs are made of.

`<kind>` stands for a random expression of that kind, and `<kind!>` for the variable of that kind. The differences from
Python that docs/language.md lists are left out: a set is sorted before its order can show, and no value has two names.
habits.py tests what has.
"""

IMPORTS = """\
import math, heapq, bisect, itertools
from collections import Counter, defaultdict, deque
from functools import cache, lru_cache, reduce
from itertools import *
"""

HELPERS = """\
def scaled(x, by=2, shift=0):
    return x * by + shift

@cache
def ways(k, steps=(1, 2)):
    return 1 if k <= 0 else sum(ways(k - step, steps) for step in steps)

@lru_cache(maxsize=None)
def longest(path):
    return len(path) if sum(path) > 5 else max(longest(path + (step,)) for step in (2, 3))
"""

VARIABLES = {"int": "n", "bool": "flag", "str": "word", "list": "xs", "words": "ws", "tuple": "t", "pair": "p",
             "pairs": "ps", "grid": "g", "set": "s", "cells": "cells", "dict": "d", "counter": "c", "groups": "groups",
             "deque": "q"}

# How a kind is shown, where that is not as it stands.
SHOWN = {"set": "sorted({})", "cells": "sorted({})"}


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


EXPRESSIONS = {
    "int": lines("""
        (<int> + <int> * <small> - <int> // <small> % <small>)
        (<int> & <int> | <int> ^ ~<int>)
        (<int> << <small> >> <small>)
        (<int> if <bool> else -abs(<int>))
        (<int> or <int>)
        (<int> and <int> or <int>)
        (<list> and <int> or <int>)
        (<int>).bit_length()
        (<int>).bit_count()
        int(<str>)
        int(<str>, 16)
        ord(<letter>)
        len(<str>)
        (len(<list>) + len(<set>) + len(<dict>) + len(<tuple>) + len(<deque>))
        <list>[<small>]
        <tuple>[<small>]
        <deque>[<small>]
        <pair>[<small> % 2]
        <dict>[<letter>]
        <counter>[<letter>]
        <counter>.total()
        <dict>.get(<letter>, <int>)
        {(1, 2): 5, <pair>: <int>}[1, 2]
        {<tuple>: 1, (): 2}.get(<tuple>, 0)
        (sum(<list>) + sum(<set>) + sum(<dict>.values()) + sum(<tuple>, <int>))
        min(<list>)
        max(<set>, default=<int>)
        min(<list>, key=<key>)
        max(<list>, key=<key>)
        min(<list>, key=<key>, default=<int>)
        max(<tuple>, default=<int>, key=<key>)
        max(<int>, <int>, <int>, key=<key>)
        min(*<pair>, <int>)
        max(*<pair>)
        <list>.index(<int>)
        (<list>.count(<int>) + <tuple>.count(<int>) + <deque>.count(<int>))
        <str>.find(<short>, <small>)
        <str>.count(<short>)
        <str>.rfind(<short>)
        <str>.rfind(<short>, <small>, <small>)
        <str>.rindex(<short>)
        math.gcd(<int>, <int>)
        math.gcd(*<list>)
        math.lcm(*<tuple>)
        math.isqrt(<int>)
        math.comb(<int> % 20, <small>)
        math.perm(<int> % 12, <small>)
        math.factorial(<small>)
        math.prod(<pair>)
        pow(<int>, <small> % 9, 11)
        pow(<int>, -1, <int>)
        reduce(lambda a, b: a ^ b, <list>)
        reduce(max, <list>, <int>)
        reduce(scaled, <pair>)
        next(x for x in <list> if x > <int>)
        next((x for x in <list> if 6 // x), <int>)
        next(filter(<test>, <list>), -1)
        next(k for k in count(<small>) if k * k > 20)
        bisect.bisect_left(sorted(<list>), <int>)
        bisect.bisect(sorted(<list>), <int>, <small>)
        bisect.bisect_right(sorted(<list>, key=abs), <int>, key=abs)
        scaled(<int>)
        scaled(<int>, shift=<int>)
        scaled(shift=<int>, x=<int>, by=<small>)
        ways(<small> * 5)
        longest(tuple([abs(<small>)]))
        <counter>.most_common(1)[0][1]
    """),
    "bool": lines("""
        (<int> < <int> <= <int>)
        (<bool> and not <bool> or <bool>)
        (<int> in <list>)
        (<int> not in <set>)
        (<int> in <tuple>)
        (<int> in <deque>)
        (<pair> in <cells>)
        (<letter> in <dict>)
        (<letter> in <dict>.keys())
        (<int> in <dict>.values())
        (<short> in <str>)
        (<list> < <list>)
        (<tuple> <= <pair>)
        (<pair> == <tuple>)
        ((1, 2, 3) > <pair>)
        (<set> == <set>)
        (<set> <= <set>)
        (<set> < <set>)
        (<set> >= <set> > <set>)
        (<dict> == <dict>)
        (<dict> != <dict>)
        (<counter> == <counter>)
        <set>.issubset(<list>)
        <set>.issuperset(<tuple>)
        <set>.isdisjoint(<set>)
        (bool(<set>) != bool(<dict>))
        any(map(<test>, <list>))
        all(x < y for x, y in pairwise(<list>))
        <str>.startswith(<short>)
        <str>.startswith(<short>, <small>)
        <str>.startswith((<short>, <short>))
        <str>.endswith(<short>, <small>, <small>)
        <str>.endswith((<short>, <short>))
        <str>.isdigit()
        <str>.isnumeric()
        <str>.isdecimal()
        <str>.isalpha()
        <str>.isalnum()
        <str>.isspace()
        <str>.islower()
        <str>.isupper()
        (frozenset(<set>) in {frozenset(<set>), frozenset()})
    """),
    "str": lines("""
        (<str> + <str> * <small>)
        <str>[<small>:<small>]
        <str>[::-1]
        (<bool> and <str> or <str>)
        str(<int> and <bool>)
        (str(<int>) + bin(<int>) + hex(<int>) + oct(<int>))
        repr(<str>)
        str(<tuple>)
        str(frozenset([<int>]))
        <short>.join(<words>)
        "".join(<dict>)
        " ".join(map(str, <list>))
        <str>.replace(<short>, <short>)
        <str>.strip()
        <str>.strip(<short>)
        <str>.lstrip(<short>)
        <str>.rstrip()
        <str>.upper()
        <str>.lower()
        <str>.swapcase()
        <str>.capitalize()
        <str>.title()
        <str>.zfill(<int> % 9)
        <str>.ljust(<int> % 9)
        <str>.rjust(<int> % 9, <letter>)
        <str>.center(<int> % 9, "*")
        <str>.removeprefix(<short>)
        <str>.removesuffix(<short>)
        "|".join(<str>.partition(<short>))
        "|".join(<str>.rpartition(<short>))
        max(<words>, key=len)
        max(<dict!>, key=<dict!>.get)
        f"{<int!>} {<str!>!r:>9} {{{<list!>}}} {<bool!>} {<bool!>:3} {<int!> + 1 = }"
        f"{<int!>:<spec>}|{<str!>:^{abs(<int!>) % 9}}|{<str!>:.2}"
        f"{<int!> * 4321:,} {<int!> * 4321:_b} {<int!>:0{<int!> % 7}b}"
        format(<int>, "<spec>")
        format(<int> * 99, "<spec>")
        "{} and {:>4}, {x}".format(<int>, <str>, x=<pair>)
        "{1}{0}{1!r}".format(<int>, <str>)
        "{}:{:02}".format(*<pair>)
        ("%d%% %5s|%-4d|%03d|%+x|%r" % (<int>, <list>, <int>, <int>, <int>, <str>))
        ("%d-%d" % <tuple>)
        ("[%s]" % <list>)
    """),
    "list": lines("""
        [<int>, *<list>, <int>, *<tuple>]
        (<list> + <list> * <small>)
        <list>[<small>::<small>]
        <list>.copy()
        (<list> or <list>)[:]
        [x * y for x in <list> if x for y in <pair>]
        [y for x in <list> if (y := x - <small>) > 0]
        list(range(<small>, <int> % 9, <small>))
        sorted(<set>)
        sorted(<list>, key=<key>)
        sorted(<tuple>, key=<key>, reverse=<bool>)
        list(reversed(<deque>))
        (list(map(<test>, <list>)).count(True) * [1])
        list(map(abs, <list>))
        list(map(len, <words>))
        list(map(scaled, <list>, <tuple>))
        list(map(lambda a, b, c: a * b - c, <list>, <tuple>, <list>))
        list(map(sum, <grid>))
        list(filter(<test>, <list>))
        list(filter(None, <list>))
        list(filterfalse(<test>, <list>))
        list(takewhile(<test>, <list>))
        list(dropwhile(<test>, <list>))
        list(compress(<list>, <tuple>))
        list(starmap(min, <pairs>))
        list(accumulate(<list>))
        list(accumulate(<list>, max))
        list(itertools.accumulate(<list>, initial=<int>))
        list(chain(<list>, <tuple>))
        list(chain(<pair>, range(2), <deque>))
        list(chain(*<grid>))
        list(chain.from_iterable(<pairs>))
        list(islice(<list>, <small>))
        list(islice(count(<int>, -2), <small>, 5, 2))
        list(repeat(<int>, <small>))
        list(<dict>.values())
        heapq.nsmallest(<small>, <list>)
        heapq.nlargest(<small>, <list>, key=<key>)
        [sum(choice) for choice in combinations(<list>[:5], <small>)]
        [a - b + c for a, b, c in combinations(<list>[:5], 3)]
        [a * b - c for a, b, c in combinations(range(<small>, 5), 3)]
        [a * b - c for a, b, c in product(<pair>, range(<small>), <tuple>)]
        [a * b - c * d for a, b, c, d in product(<pair>, <pair>, <pair>, <tuple>)]
        [a * b - c for a, b, c in product(<pair>, repeat=3)]
    """),
    "words": lines("""
        <str>.split()
        <str>.split(<short>)
        <str>.split(<short>, <small>)
        <str>.rsplit(<short>, <small>)
        <str>.splitlines()
        list(<str>)
        list(<dict>.keys())
        list(<counter>.elements())
        sorted(<words>, key=str.lower)
        sorted(<words>, key=lambda w: (-len(w), w))
        list(map(str.strip, <words>))
        ["".join(p) for p in permutations(<str>[:3])]
        ["".join(p) for p in permutations(<str>[:4], <small>)]
        ["".join(p) for p in product(<str>[:2], repeat=<small>)]
        ["".join(p) for p in product(*<words>[:3])]
        ["".join(p) for p in combinations_with_replacement(<str>[:3], <small>)]
        [letter * len(list(run)) for letter, run in groupby(<str>)]
        [f"{k}{v}" for k, v in <counter>.most_common()]
        [str(pair) for pair in <dict>.items()]
        [str(choice) for choice in product(<pair>, <pair>, repeat=<small> % 3)]
    """),
    "tuple": lines("""
        tuple(<list>)
        tuple(x + 1 for x in <list>)
        (*<list>, <int>)
        (<tuple> + <pair>)
        (<tuple>[:<small>] + (<int>,) + <tuple>[<small>:])
        (<pair> * <small>)
        <pair>[::-1]
        (<pair> if <bool> else (<int>,))
    """),
    "pair": lines("""
        (<int>, <int>)
        divmod(<int>, <small>)
        divmod(*<pair>)
        min(<cells>)
        max(<pairs>, key=lambda pair: pair[1])
    """),
    "pairs": lines("""
        list(zip(<list>, <tuple>))
        list(enumerate(<list>, <small>))
        list(product(<list>[:3], <pair>))
        list(product(range(<small>), repeat=2))
        list(combinations(<list>[:4], 2))
        list(combinations(range(<small>), 2))
        list(combinations_with_replacement(range(1, <small>), 2))
        list(permutations(range(<small>), 2))
        list(zip_longest(<list>, <tuple>, fillvalue=<int>))
        [(k, sum(run)) for k, run in groupby(<list>, key=abs)]
        sorted(<cells>)
    """),
    "grid": lines("""
        [list(column) for column in zip(*<grid>)]
        [list(column) for column in zip(*<grid>[::-1])]
        [list(row) for row in zip(*<pairs>)]
        [<list>[:], <list>[:]]
        sorted([row[:] for row in <grid>], key=sum)
        [row[:] for row in <groups>.values()]
    """),
    "set": lines("""
        {<int>, <int>, *<list>}
        set(<list>)
        set(range(<small>, 40, 2))
        {x % 3 for x in <list>}
        (<set> | <set>)
        (<set> & <set>)
        (<set> - <set>)
        (<set> ^ <set>)
        <set>.union(<list>)
        set().union(*<grid>)
        <set>.intersection(<tuple>)
        <set>.intersection(<list>, <list>)
        <set>.difference(<list>)
        <set>.difference(<set>, <set>)
        <set>.symmetric_difference(<list>)
        <set>.copy()
    """),
    "cells": lines("""
        set(<pairs>)
        {(a + 1, b) for a, b in <cells>}
        (<cells> - {<pair>})
    """),
    "dict": lines("""
        {<letter>: <int>, <letter>: <int>}
        {letter: i for i, letter in enumerate(<str>)}
        dict(zip(<str>, <list>))
        dict(<counter>)
        dict.fromkeys(<str>, <int>)
        {**<dict>, <letter>: <int>}
        (<dict> | <dict>)
        <dict>.copy()
    """),
    "counter": lines("""
        Counter(<str>)
        Counter(<dict>)
        (<counter> + <counter>)
        (<counter> - <counter>)
        (<counter> & <counter>)
        (<counter> | <counter>)
    """),
    "groups": [],
    "deque": lines("""
        deque(<list>)
        deque(x for x in <tuple>)
        <deque>.copy()
    """),
}

STATEMENTS = [block.strip("\n") for block in """
<int!> += <int>
--
<list!>[<small>] = <int>
--
<list!>[<small>:<small>] = <list>[:]
--
del <list!>[<small>], <list!>[<small>:<small>]
--
<list!>.append(<int>); <list!>.insert(<small>, <int>); <list!> += <tuple>
--
<int!> = <list!>[<list!>.pop() % 2]
--
<list!>.remove(<int>)
--
<list!>.sort(key=<key>, reverse=<bool>)
--
<list!>.clear()
--
<grid!>[<small>].sort(key=<key>)
--
<int!>, *<list!> = <list>
--
*<list!>, first, <int!> = <tuple>
--
for head, *rest in <grid>:
    <int!> += head * len(rest)
--
<tuple!> += (<int>,)
--
names, sizes = zip(*[(w, len(w)) for w in <words> + ["x"]])
<str!> = str((names, sizes))
--
<set!>.add(<int>); <set!>.discard(<int>)
--
<set!>.remove(<int>)
--
<set!>.update(<list>); <set!>.difference_update(<tuple>)
--
<set!>.intersection_update(<list>)
--
<set!>.symmetric_difference_update(<list>)
--
<set!> |= <set>
<set!> -= {<int>}
--
<set!> &= <set>
<set!> ^= <set>
--
while <set!>:
    <int!> += <set!>.pop()
--
<set!>.clear()
--
for x in range(60):
    <set!>.add(x * 7 % 41)
    <set!>.discard(x * 3 % 37)
    <int!> += min(<set!>, default=0)
--
for x in filter(lambda x: x not in <set!>, <list> * 2):
    <set!>.add(x)
    <int!> += 1
--
<cells!>.add(<pair>); <cells!>.discard(<tuple>)
--
<dict!>[<letter>] = <int>
--
<dict!>[<letter>] += <int>
--
del <dict!>[<letter>]
--
<int!> = <dict!>.pop(<letter>)
--
<int!> = <dict!>.pop(<letter>, <int>)
--
<str!>, <int!> = <dict!>.popitem()
--
<int!> = <dict!>.setdefault(<letter>, <int>)
--
<dict!>.update(<dict>); <dict!>.update(zip(<str>, <list>))
--
<dict!> |= <dict>
--
<dict!>.clear()
--
for key in <dict!>:
    <dict!>[key] *= 2
--
for x in range(40):
    <dict!>[str(x * 7 % 23)] = x
    <dict!>.pop(str(x * 5 % 19), 0)
--
<counter!>[<letter>] += len(<counter!>)
--
del <counter!>[<letter>]
--
<counter!>.update(<str>); <counter!>.subtract(<str>)
--
<counter!>.update(<dict>); <counter!>.subtract(<dict>)
--
<counter!> += <counter>
<counter!> -= <counter>
--
<counter!> |= <counter>
<counter!> &= <counter>
--
for a, b in <pairs>:
    <groups!>[a].append(b)
--
<int!> = len(<groups!>[<int>]) + len(<groups!>[<int>]) + len(<groups!>)
--
table = defaultdict(lambda: defaultdict(int))
for a, b in <pairs>:
    table[a][b] += 1
<str!> = str({a: dict(row) for a, row in table.items()})
--
table = {}
for a, b in <pairs>:
    table.setdefault(a % 2, []).append(b)
    table[a % 2][0] += 1
<str!> = str(table)
--
<deque!>.append(<int>); <deque!>.appendleft(<int>)
--
<int!> = <deque!>.popleft() - <deque!>.pop()
--
<deque!>.extend(<list>); <deque!>.extendleft(<list>)
--
<deque!>.rotate(<int>)
--
<deque!>.reverse(); <deque!>.remove(<int>)
--
<deque!>.clear()
--
heapq.heapify(<list!>)
heapq.heappush(<list!>, <int>)
--
heapq.heapify(<pairs!>)
<pair!> = heapq.heappop(<pairs!>)
--
<int!> = heapq.heappushpop(<list!>, <int>) + heapq.heapreplace(<list!>, <int>)
--
bisect.insort(<list!>, <int>); bisect.insort_left(<list!>, <int>, key=abs)
--
for i, x in enumerate(<list!>, 1):
    <list!>[i % len(<list!>)] += x
--
for i, x in enumerate(<list!>):
    if x % 2 and i < 9:
        <list!>.append(x // 2)
--
for x in reversed(<list!>):
    <int!> = <int!> * 2 + x - <list!>.pop(0)
--
for x, y in zip(<list!>, reversed(<deque>)):
    <list!>[-1] += x * y
--
for key, x in <dict!>.items():
    <dict!>[max(<dict!>)] += x
--
numbers = iter(<list>)
<int!> = next(numbers) - next(numbers, 9)
--
while (size := len(<list!>)) > 2:
    <int!> += <list!>.pop() * size
--
for a, b in product(range(<int!> % 3), <list!>):
    <list!>.append(a + b)
    <int!> += 1
--
def visit(x, depth=<small>):
    nonlocal <int!>
    <int!> += x
    if x not in <set!> and depth > 0:
        <set!>.add(x)
        for y in <pair!>:
            visit(x + y, depth - 1)
visit(<int>)
--
parent = list(range(6))
def find(x):
    if parent[x] != x:
        parent[x] = find(parent[x])
    return parent[x]
for a, b in <pairs>:
    parent[find(a % 6)] = find(b % 6)
    <int!> += parent[find(b % 6)]
<list!> = parent[:]
--
def is_even(k):
    <list!>.append(k)
    return k == 0 or is_odd(k - 1)
def is_odd(k):
    return k != 0 and is_even(k - 1)
<bool!> = is_even(abs(<small>))
--
for row in <grid>:
    @cache
    def best(i, j):
        <list!>.append(i)
        return 0 if i == j else max(row[i] - best(i + 1, j), row[j - 1] - best(i, j - 1))
    <int!> += best(0, len(row))
    best.cache_clear()
    <int!> += best(0, len(row))
--
def outer(k):
    def inner():
        <dict!>[str(k)] = <int!>
    inner()
outer(<int>)
--
score_of = lambda x, k=2: x * k + <int!>
<list!> = sorted(<list>, key=score_of) + [score_of(1, 5)]
""".split("\n--\n")]

KEYS = ["abs", "lambda x: -x", "lambda x: x % 3", "lambda x: (x % 2, -x)", "scaled", "str", "int.bit_length"]
TESTS = ["lambda x: x > 1", "lambda x: x % 2 == 0", "bool"]
