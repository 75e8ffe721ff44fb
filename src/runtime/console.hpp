#pragma once

#include "runtime/bits.hpp"
#include "runtime/checked.hpp"

// What `main` does for every token and every query. Anything unusual goes to the program.
namespace zr {

ZR_INLINE i64 read_int(Console& console, u32 site) {
  return ZR_RARELY(console.numbers.next == console.numbers.end) ? host->read_int(site) : *console.numbers.next++;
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
