#pragma once

#include "bulk/store.hpp"

namespace zermelo::bulk {

/// Works out a position's code from those of its children. It serves one thread.
class alignas(128) Folder {
 public:
  explicit Folder(const Crew& crew)
      : kind_(crew.reading.kind),
        annotated_(crew.hands[0].read.game().traits().annotated()),
        grundy_(crew.job.rules.traits().splits, crew.budget) {}

  /// Calls `visit(code, again)` for each child of a node. The code may be changed.
  template <class Visit>
  void for_each_child(const Batch& batch, std::size_t node, Code* codes, Visit visit) const {
    const Word* const words = batch.moves.words.data();
    const std::size_t end = batch.moves.nodes[node].end;
    std::size_t at = batch.moves.start_of(node);
    if (batch.child_count == batch.moves.words.size()) {
      for (; at < end; ++at) visit(codes[at], false);
    }
    while (at < end) {
      const bool again = annotated_ && (words[at] & 1) != 0;
      const std::size_t stop = annotated_ ? at + edge_length(words + at) : end;
      for (at += annotated_ ? 2 : 0; at < stop; at += zr::key_length(words[at])) visit(codes[at], again);
    }
  }

  /// An outcome's code for a child that is not solved: the worst for the mover, so that the others decide.
  static Code worst(bool again) { return OutcomeAlgebra::code_of(again ? Outcome::Lose : Outcome::Win, 0); }

  Code fold(const Batch& batch, std::size_t node, const Code* codes) {
    const std::span<const Word> words = batch.moves.words_of(node);
    const std::int64_t result = batch.moves.nodes[node].result;
    codes += batch.moves.start_of(node);
    if (kind_ == Reading::Kind::Outcome)
      return words.empty() ? OutcomeAlgebra::ended(result) : OutcomeAlgebra::fold(words, codes, annotated_);
    if (kind_ == Reading::Kind::Grundy)
      return words.empty() ? grundy_.ended(result) : grundy_.fold(words, codes, annotated_);
    const Code code = words.empty() ? MarginAlgebra::ended(result) : MarginAlgebra::fold(words, codes, annotated_);
    if (code >= kReference) throw MarginAlgebra::overflow();
    return code;
  }

 private:
  Reading::Kind kind_;
  bool annotated_;
  GrundyAlgebra grundy_;
};

}  // namespace zermelo::bulk
