#pragma once

#include "base/runtime/bits.hpp"
#include "base/runtime/list.hpp"

// What `main` does for every token and every query. Anything unusual goes to the program.
namespace zr {

ZR_INLINE i64 read_int(Console& console, u32 site) {
  return ZR_RARELY(console.numbers.next == console.numbers.end) ? host->read_int(site) : *console.numbers.next++;
}

inline List<i64> read_ints(Console& console, i64 count, u32 site) {
  List<i64> numbers;
  while (numbers.size() < count) {
    const i64 ready = console.numbers.end - console.numbers.next;
    const i64 taken = ready < count - numbers.size() ? ready : count - numbers.size();
    numbers.extend(Span<i64>{console.numbers.next, taken});
    console.numbers.next += taken;
    if (taken == 0) numbers.append(host->read_int(site));
  }
  return numbers;
}

inline List<i64> read_line_numbers(u32 site) {
  const Numbers numbers = host->read_line_numbers(site);
  return own<List<i64>>(Span<i64>{numbers.next, numbers.end - numbers.next});
}

inline i64 write(const Text& text) {
  host->write(text.data(), text.size());
  return 0;
}

ZR_INLINE i64 ask(Console& console, u32 query, Writer& key, u32 site) {
  const u64 head = key.head();
  const Answers& known = console.answers[query];
  u64 index = head;
  if (head >= known.size && known.period != 0 && head >> 32 == 0) {  // Lemire's remainder without a division
    index = known.size - known.period +
            static_cast<u64>(static_cast<u128>(known.inverse * (head - known.size)) * known.period >> 64);
  }
  if (index < known.size && known.values[index] != 0) return known.values[index] - kAnswerBias;
  return host->ask(site, head);
}

}  // namespace zr
