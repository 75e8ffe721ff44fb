#pragma once

#include "engines/bulk/store.hpp"

namespace zermelo::bulk {

/// Works out a position's code from those of its children. It serves one thread.
class alignas(128) ValueBackup {
 public:
  explicit ValueBackup(const Context& context)
      : annotated_(context.threads[0].canonical.game().traits().annotated()),
        backup_(context.encoding.algebra().make_backup(context.threads[0].canonical.game().traits(), context.budget)) {}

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
    const Code code =
        backup_(batch.moves.words_of(node), codes + batch.moves.start_of(node), batch.moves.nodes[node].result);
    if (code >= kReference) throw MarginAlgebra::overflow();  // no other code comes near
    return code;
  }

 private:
  bool annotated_;
  Algebra::Backup backup_;
};

}  // namespace zermelo::bulk
