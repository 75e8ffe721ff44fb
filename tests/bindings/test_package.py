"""The installed package. tests/package/run installs it from a wheel, and runs these."""
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import unittest
from fractions import Fraction

import numpy

import zermelo
from zermelo import Value

SPIN = "state n: int\nmove spin if n > 0:\n    while n > 0: n = n % 5 + 1\n"


class Questions(unittest.TestCase):
    def test_wythoffs_losses_are_the_golden_pairs(self):
        table = zermelo.load("wythoff").table(x=range(30), y=range(40))
        array = numpy.asarray(table)
        self.assertTrue(numpy.shares_memory(array, numpy.asarray(table)))
        lows = [(k + math.isqrt(5 * k * k)) // 2 for k in range(30)]
        pairs = {pair for k, low in enumerate(lows) for pair in [(low, low + k), (low + k, low)]}
        self.assertEqual({tuple(cell) for cell in numpy.argwhere(array == zermelo.LOSE)},
                         {(x, y) for x, y in pairs if x < 30 and y < 40})

    def test_positions_are_pythons_values_both_ways(self):
        game = zermelo.rules("""
            state word: str
            state seen: set of 0..9
            state pairs: list of (int, bool)
            state counts: dict of (int, int)
            move cut if word and turn == 1: word = ""
        """)
        for fields in [('a "é"\\\n + b', {1, 2}, [(3, True)], {4: 5}), ("", set(), [], {})]:
            self.assertEqual(game.position(*fields).fields, fields)
        self.assertEqual(game.outcome(turn=1, word="x", seen=set(), pairs=[], counts={}), zermelo.WIN)
        self.assertEqual(zermelo.load("nim").grundy(numpy.array([3, 4, 5])), 3 ^ 4 ^ 5)
        with self.assertRaises(TypeError):
            game.outcome(1.5)

    def test_sums_moves_and_params(self):
        kayles = zermelo.load("kayles")
        position = kayles.sum(3, 4)
        self.assertEqual(kayles.grundy(position), 3 ^ 1)
        self.assertEqual({kayles.grundy(move.after) for move in kayles.best_moves(position)}, {0})
        self.assertEqual(len(kayles.moves(position)), 5 + 7)
        self.assertEqual(zermelo.load("nim", misere=True).outcome([1, 1, 1]), zermelo.LOSE)
        self.assertEqual(zermelo.load("stupid-game").table(n=[1, 3]).tolist(), [1, -1])
        self.assertEqual(zermelo.rules("state n: int = 0\nendless favours 1\nmove m: score turn\n").margin(), -math.inf)

    def test_boards_and_thermographs_draw_themselves(self):
        game = zermelo.rules('state b: grid[1, 2] of 0..1 = 0\nlook cells(b, pieces=[".", "<i>"])\n'
                             'move put(c in 0..1) as "ab"[c]: b[0][c] = 1\n')
        self.assertRegex(game.after("b")._repr_html_(), r"\. +&lt;i&gt;")
        self.assertIn("temperature 5/4", Value("{2|-1/2}")._repr_svg_())

    def test_values_are_numbers_in_part(self):
        switch = Value("{2|-1/2}")
        self.assertEqual(sum([switch, switch]), Value("3/2"))
        self.assertEqual((switch.mean, 1 - switch), (Fraction(3, 4), Value("{3/2|-1}")))
        self.assertFalse(switch <= 0 or switch >= 0 or switch == "{2|-1/2}")
        self.assertEqual({Value("{0|2}"), 1, pickle.loads(pickle.dumps(Value(1)))}, {1})

    def test_any_kind_of_number_meets_a_value_exactly(self):
        half = Value("{0|1}")
        for number in (Fraction(1, 2), 0.5, numpy.float64(0.5), half.mean):
            self.assertEqual({half, number, Value(number)}, {half})
            self.assertEqual(half + number, 1)
        self.assertTrue(half < numpy.int64(1) and half != Fraction(1, 3) and half != math.inf)
        self.assertEqual((Value(), Value(-2**62)), (0, -2**62))
        self.assertRaises(zermelo.InputError, Value, Fraction(1, 3))
        self.assertRaises(TypeError, bool, half)

    def test_a_table_is_a_sequence_of_rows(self):
        table = zermelo.load("wythoff").table(x=[0, 1], y=range(3), show="grundy")
        self.assertEqual((len(table), list(table), table[1, -1]), (2, [[0, 1, 2], [1, 2, 0]], 0))
        with self.assertRaisesRegex(TypeError, r"table\[x, y\]"):
            table[1]


class Failures(unittest.TestCase):
    def test_errors_carry_the_line_of_the_rules(self):
        for call, line in [(lambda: zermelo.rules("state n: int\nmove m: n = k\n"), 2),
                           (lambda: zermelo.rules("state n: int\n\nmove m: n = 1 // n\n").outcome(0), 3),
                           (lambda: zermelo.load("nim").outcome(True, True), None),
                           (lambda: zermelo.load("nim", memory="1G"), None),
                           (lambda: Value("{1|"), None)]:
            with self.assertRaises(zermelo.InputError) as caught:
                call()
            self.assertEqual(caught.exception.line, line)
        with self.assertRaises(zermelo.LimitError):
            zermelo.rules(SPIN, time_limit=0.5).outcome(1)

    def test_another_thread_runs_and_ctrl_c_stops_a_solve(self):
        game = zermelo.rules(SPIN)
        self.assertEqual(game.outcome(0), zermelo.LOSE)
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        with self.assertRaises(KeyboardInterrupt):
            game.outcome(1)
        self.assertEqual(game.outcome(0), zermelo.LOSE)

    def test_warnings_point_at_the_caller(self):
        with self.assertWarnsRegex(zermelo.GameWarning, "no effect") as caught:
            zermelo.rules("state n: int\nstuck draws\nmove m if n > 0:\n    score 1\n    n -= 1\n")
        self.assertEqual(caught.filename, __file__)

    def test_a_symmetry_is_trusted_only_on_request(self):
        rules = ("state h: list of int\nwin if h == [1001, 1000]\n"
                 "move both if min(h) > 0: h = [v - 1 for v in h]\nsymmetry: h = h[::-1]\n")
        self.assertEqual(zermelo.rules(rules).distance([100000, 100001]), 100000)
        with self.assertWarnsRegex(zermelo.GameWarning, "trusted"):
            zermelo.rules(rules, trust_symmetry=True)

    def test_helpers_recurse_as_deeply_as_in_the_program(self):
        game = zermelo.rules("def depth(k): return 0 if k == 0 else 1 + depth(k - 1) % 1000003\n"
                             "state n: int = depth(20000) + 880000\nwin if depth(n) == n\n")
        self.assertEqual(game.outcome(), zermelo.WIN)

    def test_the_interpreter_exits_while_daemon_threads_solve(self):
        script = f"""if True:
            import sys, threading, time, zermelo
            game = zermelo.rules({SPIN!r})
            quick = zermelo.rules({SPIN!r})
            game.outcome(0)
            def ask():
                while True: quick.outcome(0), zermelo.Value("^") + 1
            for work in [lambda: game.outcome(1), lambda: game.outcome(2), ask]:
                threading.Thread(target=work, daemon=True).start()
            time.sleep(0.2)
            sys.exit(5)"""
        ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
        self.assertEqual((ran.returncode, ran.stderr), (5, ""))


if __name__ == "__main__":
    unittest.main()
