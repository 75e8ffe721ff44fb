#include "codegen/native/place_writer.hpp"

namespace zermelo::emit {

using ir::Expr;
using ir::Op;

/// Where an Index lies in `sequence`.
std::string PlaceWriter::offset(const Expr& index, const std::string& sequence) {
  std::string given = expressions_.value(index[1]).code;
  if (!index.checked) return given;
  const std::string checked = fmt::format("offset({}, {}.size(), {})", given, sequence, module_.site_at(index.at));
  return expressions_.temporary(lang::kInt, checked).code;
}

std::string PlaceWriter::path(const Expr& place, const std::string& root) {
  if (place.operands.empty()) return root;
  const std::string whole = path(place[0], root);
  if (place.is(Op::Lookup))
    return fmt::format("{}.at({}, {})", whole, expressions_.value(place[1]).code, module_.site_at(place.at));
  return whole +
         (place.is(Op::Member) ? member_path(static_cast<std::size_t>(place.id)) : "[" + offset(place, whole) + "]");
}

bool PlaceWriter::is_follower(const Expr& place) const {
  return place.is(Op::Param) && module_.program.params[static_cast<std::size_t>(place.id)].follows;
}

/// Lets `edit` change the place as a plain value.
void PlaceWriter::change(const Expr& place, const std::function<void(const std::string&)>& edit) {
  const Expr& root = ir::root_of(place);
  const Operand variable = expressions_.value(root);
  const bool is_compact = module_.storage_of(root) != Storage::Plain;
  const std::string plain = is_compact ? expressions_.held(variable).code : variable.code;
  edit(path(place, plain));
  if (is_compact) code_.line("{}.store({});", variable.code, plain);
  if (is_follower(root)) code_.line("g.follows{} = false;", root.id);
  if (root.is(Op::Param)) code_.line("g.forget();");
}

void PlaceWriter::assign(const Expr& place, const Operand& value) {
  if (place.is(Op::Field)) expressions_.fields[static_cast<std::size_t>(place.id)] = fmt::format("w{}", place.id);
  if (is_follower(place)) code_.line("g.is_stale{} = false;", place.id);  // its default is not needed
  const Expr& root = ir::root_of(place);
  if (module_.storage_of(root) == Storage::Plain || (!place.is(Op::Field) && !place.type.is_scalar())) {
    return change(place, [&](const std::string& target) {
      code_.line("{} = {};", target, expressions_.owned(value, place.type));
    });
  }
  const std::string word = expressions_.value(root).code;
  if (place.is(Op::Field)) return code_.line("{}.store({});", word, value.code);
  const bool is_grid = place[0].is(Op::Index);
  const std::string row = is_grid ? offset(place[0], word) + ", " : "";
  code_.line("{}.set({}{}, {});", word, row, offset(place, is_grid ? word + "[0]" : word), value.code);
}

void PlaceWriter::edit(const ir::Stmt& stmt) {
  using ir::Edit;
  const Expr& place = stmt.exprs[0];
  const std::vector<Operand> given = expressions_.values(std::span(stmt.exprs).subspan(1));
  const std::size_t site = stmt.at.is_known() ? module_.site_at(stmt.at) : 0;
  if (module_.storage_of(place) == Storage::Counts)
    return code_.line("{}.replace({}, {});", expressions_.value(place).code, codes_of(given), site);
  if (module_.storage_of(place) == Storage::Bitmap && (stmt.edit == Edit::Append || stmt.edit == Edit::Discard)) {
    return code_.line("{}.{}({});", expressions_.value(place).code, stmt.edit == Edit::Append ? "append" : "discard",
                      given[0].code);
  }
  change(place, [&](const std::string& list) {
    const auto owned = [&](std::size_t index) { return expressions_.owned(given[index], place.type.element()); };
    const auto position = [&] { return fmt::format("found(find({}, {}), {})", list, given[0].code, site); };
    const auto slice = [&] {
      return fmt::format("Bound{{{}, {} != 0}}, Bound{{{}, {} != 0}}, {}", given[0].code, given[1].code, given[2].code,
                         given[3].code, given[4].code);
    };
    switch (stmt.edit) {
      case Edit::Append: return code_.line("{}.append({});", list, owned(0));
      case Edit::Extend: return code_.line("{}.extend({});", list, given[0].code);
      case Edit::Insert:
        return code_.line("{0}.insert(clamp_index({1}, {0}.size()), {2});", list, given[0].code, owned(1));
      case Edit::Erase: return code_.line("{0}.take(offset({1}, {0}.size(), {2}));", list, given[0].code, site);
      case Edit::Remove: return code_.line("{}.take({});", list, position());
      case Edit::Replace: return code_.line("{}[{}] = {};", list, position(), owned(1));
      case Edit::Reverse: return code_.line("reverse({0}.data(), {0}.size());", list);
      case Edit::Sort: return code_.line("sort({}, {});", list, given[0].code);
      case Edit::Discard: return code_.line("{}.discard({});", list, given[0].code);
      case Edit::Ensure:
        return code_.line("{}.ensure({}, {});", list, given[0].code,
                          given.size() > 1 ? given[1].code : list + ".fallback");
      case Edit::DeleteSlice: return code_.line("delete_slice({}, {});", list, slice());
      case Edit::AssignSlice:
        return code_.line("assign_slice({}, {}, {}, {});", list, expressions_.owned(given[5], place.type), slice(),
                          site);
    }
  });
}

}  // namespace zermelo::emit
