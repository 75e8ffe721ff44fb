#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace zermelo::cgt {

/// The misère nim-values of a position with 0, 1, 2... Nim heaps of two added. After the last, each term is the one
/// before XOR 2.
struct MisereTerms {
  std::vector<std::int64_t> terms;

  std::int64_t operator[](std::size_t twos) const {
    return twos < terms.size() ? terms[twos] : terms.back() ^ ((twos - terms.size()) % 2 == 0 ? 2 : 0);
  }
  void shorten() {
    while (terms.size() > 1 && terms.back() == (terms[terms.size() - 2] ^ 2)) terms.pop_back();
  }
  auto operator<=>(const MisereTerms& other) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// Those of a position whose options have these.
MisereTerms misere_mex(const std::vector<const MisereTerms*>& options);

struct Genus {
  std::int64_t normal = 0;
  MisereTerms misere;

  /// "4^146".
  std::string text() const;
};

}  // namespace zermelo::cgt
