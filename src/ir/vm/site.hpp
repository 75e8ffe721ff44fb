#pragma once

#include "ir/expr.hpp"
#include "language/tree.hpp"

namespace zermelo::vm {

/// A point at which the rules may call the program, on the VM or as generated code. The code holds only the site's
/// number, so no name or message from the rules ever becomes C++.
struct Site {
  enum class Purpose : std::uint8_t {
    Check,      // an operation that may fault; `name` is the variable that may be unset, or the message
    Assertion,  // sends the message, of `type`, or nothing
    Format,     // sends a value of `type`, and gets its text
    BadField,   // sends a value that is outside the type of field `index`
    Attempt,    // sends the variables, of `type`, of the move `index` that is about to be tried
    Header,     // starts a sequence in the header of the move `index`, or at -1 something that is no move
    SetParams,  // sends the params that are run-time data
    Query,      // `builtin`; sends a position, or passes a key
    Input,      // `builtin`
    Variable,   // gets `variable`, of `type`
    Yield,      // sends a value of `type`, and gets whether to go on
  };

  Purpose purpose = Purpose::Check;
  lang::Location at = {};
  lang::Type type = {};
  int index = 0;
  lang::Builtin builtin = lang::Builtin::None;
  zermelo::Query query = {};  // of Builtin::Ask
  std::string name = {};
  lang::Binding variable = {};
};

/// Of a Format, a Read, a Yield, an Ask, an AskAbout or a Consult.
Site site_of_call(const ir::Expr& call);

}  // namespace zermelo::vm
