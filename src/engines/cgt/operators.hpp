#pragma once

#include "engines/cgt/calculator.hpp"

// Functions of values that `calc`, `main` and the libraries all have. Each is an error for arguments that it lacks.
namespace zermelo::cgt {

/// The simplest game that differs from g by an infinitesimal.
Form reduced(Calculator& calculator, Form g);
/// `count` is an integer.
Form times(Calculator& calculator, Form count, Form g);
Form cool(Calculator& calculator, Form g, Form t);
Form heat(Calculator& calculator, Form g, Form t);
Form overheat(Calculator& calculator, Form g, Form s, Form t);
/// Norton's product of g and the unit.
Form norton(Calculator& calculator, Form g, Form unit);
/// Of the canonical form of g, which is short.
Form ordinal_sum(Calculator& calculator, Form g, Form h);

struct Operator {
  std::string_view name;
  std::size_t arity;
  Form (*apply)(Calculator&, std::span<const Form>);
};

/// Null if there is none of that name.
const Operator* find_operator(std::string_view name);

/// What `side` gains by each move of a short game.
std::vector<Form> incentives(Arithmetic& arithmetic, Form g, Side side);
Form norton_product(Arithmetic& arithmetic, Form g, Form unit);

}  // namespace zermelo::cgt
