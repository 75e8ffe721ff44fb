//: List
using List = std::vector<Int>;

//: natural
inline Int natural(Int n) {
  check(n >= 0, "this needs a number that is not negative, but got {0}", n);
  return n;
}

//: floor_div
inline Int floor_div(Int a, Int b) {
  check(b != 0, "division by zero");
  return b == -1 ? subtract(0, a) : a / b - (a % b != 0 && (a < 0) != (b < 0));
}

//: floor_mod
inline Int floor_mod(Int a, Int b) {
  if (a >= 0 && b > 0 && a - b < b) return a - (a < b ? 0 : b);  // quicker than dividing
  check(b != 0, "division by zero");
  const Int rest = b == -1 ? 0 : a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

//: shift_left
inline Int shift_left(Int a, Int count) {
  check(count >= 0, "negative shift: the count is {0}", count);
  if (a == 0) return 0;
  check_fits(count < Int(8 * sizeof(Int)));
  return multiply(multiply(a, Int(1) << int(count / 2)), Int(1) << int(count - count / 2));
}

//: shift_right
inline Int shift_right(Int a, Int count) {
  check(count >= 0, "negative shift: the count is {0}", count);
  return a >> int(std::min<Int>(count, 8 * sizeof(Int) - 1));
}

//: absolute
inline Int absolute(Int a) { return a < 0 ? subtract(0, a) : a; }

//: magnitude
inline Word magnitude(Int a) { return a < 0 ? -Word(a) : Word(a); }

//: sign
inline Int sign(Int a) { return (a > 0) - (a < 0); }

//: power
inline Int power(Int base, Int exponent) {
  check(exponent >= 0, "negative power: the exponent is {0}", exponent);
  if (exponent < 2) return exponent == 0 ? 1 : base;
  return multiply(power(multiply(base, base), exponent / 2), exponent % 2 == 1 ? base : 1);
}

//: multiply_mod
// For a and b below the modulus, which is at most 2^63.
inline Word multiply_mod(Word a, Word b, Word modulus) {
  if ((a | b) >> 32 == 0) return a * b % modulus;
#ifdef __SIZEOF_INT128__
  return Word(__uint128_t(a) * b % modulus);
#else
  const auto reduced_once = [&](Word n) { return n >= modulus ? n - modulus : n; };
  Word product = 0;
  for (; b != 0; b /= 2, a = reduced_once(2 * a)) product = reduced_once(product + (b % 2 == 1 ? a : 0));
  return product;
#endif
}

//: power_mod
inline Int power_mod(Int base, Int exponent, Int modulus) {
  check(exponent >= 0, "negative power: the exponent is {0}", exponent);
  check(modulus != 0, "division by zero");
  const Word size = magnitude(modulus);
  Word result = 1 % size, square = magnitude(base) % size;
  for (Word rest = Word(exponent); rest > 0; rest /= 2, square = multiply_mod(square, square, size)) {
    if (rest % 2 == 1) result = multiply_mod(result, square, size);
  }
  return floor_mod(base < 0 && exponent % 2 == 1 ? -Int(result) : Int(result), modulus);
}

//: gcd
inline Int gcd(Int a, Int b) { return b == 0 ? absolute(a) : gcd(b, b == -1 ? 0 : a % b); }

//: lcm
inline Int lcm(Int a, Int b) { return a == 0 || b == 0 ? 0 : absolute(multiply(a / gcd(a, b), b)); }

//: popcount
inline Int popcount(Int n) {
  if (n < 0) return (n & 1) + popcount(-(n / 2));
  int count = 0;
  for (; n != 0; n = n & (n - 1)) ++count;
  return count;
}

//: bit_length
inline Int bit_length(Int n) {
  int length = 0;
  for (; n != 0; n /= 2) ++length;
  return length;
}

//: isqrt
inline Int isqrt(Int n) {
  Int root = Int(std::sqrt(static_cast<long double>(n)));
  while (root > 0 && root > n / root) --root;
  while (root + 1 <= n / (root + 1)) ++root;
  return root;
}

//: root_of_multiple
// isqrt(factor * n * n), in a law. The squares may wrap, but their difference is small.
inline Int root_of_multiple(Int factor, Int n) {
  const Int size = unless_overflow(!(n / 4).is_small(), absolute(n));
  const auto excess = [&](Int root) { return wrapped_sum(wrapped_product(factor * size, size), wrapped_product(root, -root)); };
  Int root = Int(std::sqrt(static_cast<long double>(factor)) * static_cast<long double>(size));
  if (root > 0) root += excess(root) / (2 * root);
  while (excess(root) < 0) --root;
  while (excess(root + 1) >= 0) ++root;
  return root;
}

//: is_prime
// Miller-Rabin: these bases decide every number of 64 bits.
inline bool is_prime(Int n) {
  if (n < 2) return false;
  Int odd = n - 1;
  while (odd % 2 == 0) odd /= 2;
  for (const Int base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
    if (n % base == 0) return n == base;
    if (base * base > n) return true;
    Int x = power_mod(base, odd, n), exponent = odd;
    for (; exponent != n - 1 && x != 1 && x != n - 1; exponent *= 2) x = multiply_mod(Word(x), Word(x), Word(n));
    if (x != n - 1 && exponent != odd) return false;
    if (x != n - 1 && x != 1) return false;
  }
  return true;
}

//: prime_factors
inline List prime_factors(Int n) {
  List factors;
  for (Int p = 2; p < 1000 && p * p <= n; ++p) {
    for (; n % p == 0; n /= p) factors.push_back(p);
  }
  for (List rest(n > 1, n); !rest.empty();) {
    const Int part = rest.back();
    Int factor = part;
    for (Word step = 1; factor == part && !is_prime(part); ++step) {  // Pollard's rho
      const auto next = [&](Int x) { return Int((multiply_mod(Word(x), Word(x), Word(part)) + step) % Word(part)); };
      for (Int slow = 2, fast = next(2); (factor = gcd(slow - fast, part)) == 1; fast = next(next(fast))) slow = next(slow);
    }
    rest.pop_back();
    if (factor == part) factors.push_back(part);
    else rest.insert(rest.end(), {factor, part / factor});
  }
  std::sort(factors.begin(), factors.end());
  return factors;
}

//: divisors
inline List divisors(Int n) {
  List all(n > 0, Int(1));
  std::size_t first = 0;
  Int last = 0;
  for (const Int& p : prime_factors(n)) {
    if (std::exchange(last, p) != p) first = 0;
    for (const std::size_t end = all.size(); first < end; ++first) all.push_back(all[first] * p);
  }
  std::sort(all.begin(), all.end());
  return all;
}

//: digits
inline List digits(Int n) {
  List all = n < 10 ? List() : digits(n / 10);
  all.push_back(n % 10);
  return all;
}
