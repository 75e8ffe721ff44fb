//: Int
using Int = long long;

//: Word
using Word = unsigned long long;

//: LOSE DRAW WIN
[[maybe_unused]] constexpr int LOSE = -1, DRAW = 0, WIN = 1;

//: Fault
struct Fault {
  std::string reason;
};

//: fail
// The numbers go where the pattern has {0}, {1} and so on.
template <class... Numbers>
[[noreturn, gnu::cold, gnu::noinline]] void fail(const char* pattern, Numbers... numbers) {
  const std::vector<long long> all{static_cast<long long>(numbers)...};
  std::string reason = pattern;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::string mark = "{" + std::to_string(i) + "}";
    if (reason.find(mark) != reason.npos) reason.replace(reason.find(mark), mark.size(), std::to_string(all[i]));
  }
  throw Fault{reason};
}

//: kChecks
constexpr bool kChecks = true;

//: check
template <class... Numbers>
inline void check(bool holds, const char* pattern, Numbers... numbers) {
  if (kChecks && !holds) fail(pattern, numbers...);
}

//: check_fits
inline void check_fits(bool fits) { check(fits, "overflow: the result does not fit in 64 bits"); }

//: fail_assertion
[[noreturn]] inline void fail_assertion(const std::string& message) {
  throw Fault{message.empty() ? "assertion failed" : "assertion failed: " + message};
}

//: add
inline Int add(Int a, Int b) {
  check_fits(!__builtin_add_overflow(a, b, &a));
  return a;
}

//: subtract
inline Int subtract(Int a, Int b) {
  check_fits(!__builtin_sub_overflow(a, b, &a));
  return a;
}

//: multiply
inline Int multiply(Int a, Int b) {
  check_fits(!__builtin_mul_overflow(a, b, &a));
  return a;
}

//: Depth
// One call of a helper that recurses. The stack is made larger only when it is about to run out.
class Depth {
 public:
  Depth() {
    const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    if (calls_++ == 0) top_ = here;
    if (calls_ > 1000000 || (here < top_ && top_ - here > room_ && !grow())) fail("the limit on the depth of recursion was reached");
  }
  ~Depth() { --calls_; }

 private:
  static bool grow() {
    std::uintptr_t size = 120 << 20;
#ifdef RLIMIT_STACK
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    size = std::min<rlim_t>(size, limit.rlim_max);
    const rlimit larger{size, limit.rlim_max};
    if (limit.rlim_cur < size && setrlimit(RLIMIT_STACK, &larger) != 0) size = limit.rlim_cur;
#endif
    return std::exchange(room_, size - size / 4) < size - size / 4;
  }

  static inline int calls_ = 0;
  static inline std::uintptr_t top_ = 0, room_ = 4 << 20;
};

//: wide
namespace wide {

// A number of 128 bits, which 32-bit compilers lack. Its operators fail if they overflow.
struct Int {
  Word high, low;

  Int(long long n = 0) : high(n < 0 ? ~0ULL : 0), low(n) {}
  template <class Real, std::enable_if_t<std::is_floating_point_v<Real>, int> = 0>
  explicit Int(Real natural) : high(Word(natural / 0x1p64L)), low(Word(natural - high * 0x1p64L)) {}
  static Int of(Word high, Word low) {
    Int n;
    n.high = high, n.low = low;
    return n;
  }

  bool is_negative() const { return high >> 63; }
  bool is_small() const { return high + (low >> 63) == 0; }
  explicit operator bool() const { return high != 0 || low != 0; }
  explicit operator long double() const { return static_cast<long long>(high) * 0x1p64L + low; }
  template <class Small, std::enable_if_t<std::is_integral_v<Small>, int> = 0>
  explicit operator Small() const { return is_small() ? Small(low) : (fail("overflow: the result does not fit in 64 bits"), Small()); }
};

inline Int unless_overflow(bool overflows, Int n) {
  if (overflows) fail("overflow: a step of the law does not fit in 128 bits");
  return n;
}

inline bool operator==(Int a, Int b) { return a.high == b.high && a.low == b.low; }
inline bool operator!=(Int a, Int b) { return !(a == b); }
inline bool operator<(Int a, Int b) { return a.high == b.high ? a.low < b.low : (a.high ^ 1ULL << 63) < (b.high ^ 1ULL << 63); }
inline bool operator>(Int a, Int b) { return b < a; }
inline bool operator<=(Int a, Int b) { return !(b < a); }
inline bool operator>=(Int a, Int b) { return !(a < b); }
inline Int operator~(Int a) { return Int::of(~a.high, ~a.low); }
inline Int operator&(Int a, Int b) { return Int::of(a.high & b.high, a.low & b.low); }
inline Int operator|(Int a, Int b) { return Int::of(a.high | b.high, a.low | b.low); }
inline Int operator^(Int a, Int b) { return Int::of(a.high ^ b.high, a.low ^ b.low); }
inline Int operator<<(Int a, int n) { return n >= 64 ? Int::of(a.low << (n - 64), 0) : Int::of(a.high << n | a.low >> 1 >> (63 - n), a.low << n); }
inline Int operator>>(Int a, int n) {
  const long long high = a.high;
  return n >= 64 ? Int(high >> (n - 64)) : Int::of(high >> n, a.low >> n | a.high << 1 << (63 - n));
}

inline Int wrapped_sum(Int a, Int b) { return Int::of(a.high + b.high + (a.low + b.low < a.low), a.low + b.low); }
inline Int wrapped_product(Int a, Int b) {
  const Word a0 = a.low & 0xFFFFFFFF, a1 = a.low >> 32, b0 = b.low & 0xFFFFFFFF, b1 = b.low >> 32;
  const Word middle = a1 * b0 + (a0 * b0 >> 32), carry = (middle >> 32) + ((a0 * b1 + (middle & 0xFFFFFFFF)) >> 32);
  return Int::of(a.high * b.low + a.low * b.high + a1 * b1 + carry, a.low * b.low);
}

inline Int operator+(Int a, Int b) {
  const Int sum = wrapped_sum(a, b);
  return unless_overflow(((a ^ sum) & (b ^ sum)).is_negative(), sum);
}
inline Int operator-(Int a, Int b) { return ~(~a + b); }
inline Int operator-(Int a) { return 0 - a; }
inline Int operator/(Int a, Int b) {
  if (a.is_small() && b.is_small() && b != -1) return static_cast<long long>(a.low) / static_cast<long long>(b.low);
  if (a < 0 || b < 0) return a < 0 ? -(-a / b) : -(a / -b);
  Int quotient;
  int bit = 0;
  while (bit < 120 && (a >> (bit + 8)) >= b) bit += 8;
  for (bit += 8; bit-- > 0;) {
    if ((a >> bit) >= b) a = a - (b << bit), quotient = quotient | Int(1) << bit;
  }
  return quotient;
}
inline Int operator%(Int a, Int b) { return a - wrapped_product(a / b, b); }
inline Int operator*(Int a, Int b) {
  const Int product = wrapped_product(a, b);
  return unless_overflow(!(a.is_small() && b.is_small()) && b != 0 && product / b != a, product);
}
inline Int& operator+=(Int& a, Int b) { return a = a + b; }
inline Int& operator-=(Int& a, Int b) { return a = a - b; }
inline Int& operator*=(Int& a, Int b) { return a = a * b; }
inline Int& operator/=(Int& a, Int b) { return a = a / b; }
inline Int& operator^=(Int& a, Int b) { return a = a ^ b; }
inline Int& operator++(Int& a) { return a += 1; }
inline Int& operator--(Int& a) { return a -= 1; }
inline Int add(Int a, Int b) { return a + b; }
inline Int subtract(Int a, Int b) { return a - b; }
inline Int multiply(Int a, Int b) { return a * b; }

}  // namespace wide
