#pragma once

#include <map>

#include "base/sorting.hpp"
#include "engines/cgt/genus.hpp"
#include "engines/game/algebras.hpp"

namespace zermelo {

/// The misère terms of a game that does not split. A code numbers them: few differ.
class GenusAlgebra {
 public:
  const cgt::MisereTerms& terms_of(Code code) const { return *terms_[code - kFirstSolved]; }
  Code ended(std::int64_t /*result*/) { return fold({}, nullptr, false); }

  Code fold(std::span<const Word> words, const Code* codes, bool annotated) {
    options_.clear();
    for (const Edge edge : EdgeRun(words, annotated))
      options_.push_back(&terms_of(codes[edge.child().begin() - words.data()]));
    sort_distinct(options_);
    const auto [known, is_new] = codes_.emplace(cgt::misere_mex(options_), kFirstSolved + terms_.size());
    if (is_new) terms_.push_back(&known->first);
    return known->second;
  }

 private:
  std::map<cgt::MisereTerms, Code> codes_;
  std::vector<const cgt::MisereTerms*> terms_;
  std::vector<const cgt::MisereTerms*> options_;
};

}  // namespace zermelo
