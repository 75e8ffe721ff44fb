#include "compile/function_writer.hpp"

// Everything that writes to a variable.
namespace zermelo::compile {

using lang::Binding;
using lang::Builtin;

/// Whether a variable can simply name each element that its loop visits, with no copy.
bool FunctionWriter::is_alias(std::size_t local) const {
  const lang::Local& variable = function_.locals[local];
  return !variable.assigned && !variable.may_be_unset && (variable.scoped || !variable.read_outside_loop);
}

void FunctionWriter::bind(const Expr& target, const Operand& value, bool by_loop) {
  if (target.is(Expr::Kind::Tuple) || target.is(Expr::Kind::List)) {
    const std::vector<Operand> members = unpacked(target, value);
    for (std::size_t i = 0; i < members.size(); ++i) bind(target[i], members[i], by_loop);
    return;
  }
  const auto local = static_cast<std::size_t>(target.binding.index);
  if (by_loop && target.binding.is(Binding::Kind::Local) && (in_header_ || is_alias(local))) {
    const Operand alias = coerced(value, function_.locals[local].type);
    locals_[local] = alias.type.is_scalar() ? held(alias).code : alias.code;
  } else if (target.is(Expr::Kind::Name)) {
    assign_variable(target, value);
  } else if (target.type.is_never()) {
    this->value(target);
  } else if (target.is(Expr::Kind::Index)) {
    write(place_of(target), value);
  } else {
    const Operand given = as_list(value, target.type.element());
    const Place place = place_of(target[0]);
    const std::string arguments = slice_arguments(target, operands(target, 1), true);
    change(place, [&](const std::string& list) {
      if (target.number == 1) return code_.line("delete_slice({}, {});", list, arguments);
      code_.line("assign_slice({}, {}, {}, {});", list, owned(given, target.type), arguments, site(target));
    });
  }
}

std::vector<Operand> FunctionWriter::unpacked(const Expr& pattern, const Operand& value) {
  if (!value.members.empty()) return value.members;
  const std::size_t count = pattern.operands.size();
  if (value.type.is_sequence()) {
    code_.line("check({0}.size() == {1}, {2}, Fault::Unpack, {0}.size(), {1});", value.code, count, site(pattern));
  }
  std::vector<Operand> members;
  for (std::size_t i = 0; i < count; ++i) {
    members.push_back(value.type.is_never()   ? value
                      : value.type.is_tuple() ? Operand{value.code + member_path(i), value.type.items[i], value.movable}
                                              : element(value, std::to_string(i)));
  }
  return members;
}

void FunctionWriter::assign_variable(const Expr& name, const Operand& value) {
  const auto index = static_cast<std::size_t>(name.binding.index);
  if (name.binding.is(Binding::Kind::Local)) {
    code_.line("{} = {};", locals_[index], owned(value, function_.locals[index].type));
    if (function_.locals[index].may_be_unset) code_.line("set{} = true;", index);
  } else if (name.binding.is(Binding::Kind::Param)) {
    code_.line("g.param{} = {};", index, owned(value, name.type));
    code_.line("g.forget();");
  } else if (name.binding.is(Binding::Kind::Field)) {
    const Operand given = coerced(value, name.type);
    fields_[index] = fmt::format("w{}", index);
    if (module_.storage_of(name) == Storage::Plain) return code_.line("w{} = {};", index, owned(given, name.type));
    code_.line("w{}.store({});", index, given.code);
  }
}

FunctionWriter::Place FunctionWriter::place_of(const Expr& expr) {
  if (expr.is(Expr::Kind::Name)) return {&expr, variable(expr).code, {}};
  Place place = place_of(expr[0]);
  place.steps.emplace_back(&expr, held(value(expr[1])).code);
  return place;
}

std::string FunctionWriter::path(std::string code, const Place& place) {
  for (const auto& [step, index] : place.steps) {
    if ((*step)[0].type.is_tuple()) {
      code += member_path(static_cast<std::size_t>(step->number));
    } else {
      code +=
          "[" + temporary(lang::kInt, fmt::format("offset({}, {}.size(), {})", index, code, site(*step))).code + "]";
    }
  }
  return code;
}

Operand FunctionWriter::read(const Place& place) { return viewed(place.type(), path(place.variable, place)); }

void FunctionWriter::write(const Place& place, const Operand& value) {
  if (place.steps.empty()) return assign_variable(*place.root, value);
  if (module_.storage_of(*place.root) == Storage::Plain || !place.type().is_scalar()) {
    return change(place,
                  [&](const std::string& target) { code_.line("{} = {};", target, owned(value, place.type())); });
  }
  std::string indices;
  std::string sequence = place.variable;
  for (const auto& [step, index] : place.steps) {
    indices +=
        temporary(lang::kInt, fmt::format("offset({}, {}.size(), {})", index, sequence, site(*step))).code + ", ";
    sequence += "[0]";
  }
  code_.line("{}.set({}{});", place.variable, indices, value.code);
}

/// Lets `edit` change the place as a plain value, whatever its variable's storage.
void FunctionWriter::change(const Place& place, const std::function<void(const std::string&)>& edit) {
  const bool compact = module_.storage_of(*place.root) != Storage::Plain;
  const std::string plain = compact ? held({place.variable, place.root->type}).code : place.variable;
  edit(path(plain, place));
  if (compact) code_.line("{}.store({});", place.variable, plain);
  if (place.root->binding.is(Binding::Kind::Param)) code_.line("g.forget();");
}

Operand FunctionWriter::change_list(const Expr& call) {
  const Type& item = call[0].type.element();
  const bool in_place = lang::root_of(call[0]) != nullptr;
  const Place place = in_place ? place_of(call[0]) : Place{&call[0], held(value(call[0])).code, {}};
  std::vector<Operand> arguments = operands(call, 1);
  // A temporary is not widened to hold what is added to it, and the addition is lost with it anyway.
  const bool fitting =
      in_place || call.calls(Builtin::Pop) || call.calls(Builtin::Sort) || call.calls(Builtin::Reverse);
  Operand result = temporary(call.type, "{}");
  if (!fitting) return result;
  if (module_.storage_of(*place.root) == Storage::Counts) {
    code_.line("{}.replace({}, {}, {});", place.variable, arguments[0].code, arguments[1].code, site(call));
    return result;
  }
  if (call.calls(Builtin::Extend)) arguments[0] = held(as_list(arguments[0], item));
  const std::string first = arguments.empty() ? "" : arguments[0].code;
  change(place, [&](const std::string& list) {
    const auto position = [&] {
      return fmt::format("found(find({}, {}), {})", list, coerced(arguments[0], item).code, site(call));
    };
    switch (call.builtin) {
      case Builtin::Append: return code_.line("{}.append({});", list, owned(arguments[0], item));
      case Builtin::Extend: return code_.line("{}.extend({});", list, first);
      case Builtin::Insert:
        return code_.line("{0}.insert(clamp_index({1}, {0}.size()), {2});", list, first, owned(arguments[1], item));
      case Builtin::Pop:
        return code_.line("{0} = {1}.take(offset({2}, {1}.size(), {3}));", result.code, list,
                          first.empty() ? "-1" : first, site(call));
      case Builtin::Remove: return code_.line("{}.take({});", list, position());
      case Builtin::Replace: return code_.line("{}[{}] = {};", list, position(), owned(arguments[1], item));
      case Builtin::Reverse: return code_.line("reverse({0}.data(), {0}.size());", list);
      default: return code_.line("sort({}, {});", list, first.empty() ? "0" : first);
    }
  });
  return result;
}

}  // namespace zermelo::compile
