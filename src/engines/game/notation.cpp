#include "engines/game/notation.hpp"

#include <fmt/format.h>

#include "base/literal.hpp"
#include "base/text.hpp"

namespace zermelo {
namespace {

class PositionReader {
 public:
  PositionReader(const std::vector<Field>& fields, std::string_view text) : fields_(fields), reader_(text, "position") {
    for (const Field& field : fields) names_.push_back(field.name);
  }

  std::vector<FieldValues> parts() {
    std::vector<FieldValues> parts;
    LiteralReader ahead = reader_;
    if (ahead.accept_word("none")) {
      reader_ = ahead;
      if (!reader_.at_end() && !accept_turn()) throw reader_.error("'none' is the whole position");
      return parts;
    }
    parts.emplace_back(fields_.size());
    bool empty = true;
    for (std::size_t next = 0; !reader_.at_end() && !accept_turn(); empty = next == 0) {
      if (!empty && reader_.accept('+')) {
        parts.emplace_back(fields_.size());
        next = 0;
      } else {
        next = read_field(parts.back(), next) + 1;
        reader_.accept(',');
      }
    }
    if (empty && parts.size() > 1) throw reader_.error("expected a part after '+'");
    return parts;
  }

  std::int64_t turn() const { return turn_; }

 private:
  bool accept_turn() {
    LiteralReader ahead = reader_;
    if (ahead.accept_label() != "turn") return false;
    reader_ = ahead;
    const Datum value = reader_.read({});
    if (!value.is_scalar()) throw ahead.error("turn is 0 or 1");
    turn_ = value.number();
    if (!reader_.at_end()) throw reader_.error("'turn=' comes once, last");
    return true;
  }

  std::size_t read_field(FieldValues& values, std::size_t index) {
    LiteralReader start = reader_;
    if (const std::string name = reader_.accept_label(); !name.empty()) {
      index = static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
      if (index == names_.size()) {
        const std::string hint = suggest(name, names_);
        throw start.error(fmt::format("there is no field '{}'", abbreviate(name)))
            .hint(hint.empty() ? "the fields are " + join(names_, ", ") + "; a param is set with -p NAME=VALUE" : hint);
      }
    }
    if (index == names_.size()) {
      throw start
          .error(fmt::format("too many values: a position has {} ({})", counted(index, "field"), join(names_, ", ")))
          .hint("a list is written [1, 2, 3], and a sum 1 + 2 + 3");
    }
    if (values[index]) throw start.error(fmt::format("'{}' is given twice", names_[index]));
    values[index] = reader_.read(fields_[index].shape);
    return index;
  }

  const std::vector<Field>& fields_;
  std::vector<std::string> names_;
  LiteralReader reader_;
  std::int64_t turn_ = 0;
};

}  // namespace

Position make_position(const Packing& packing, const std::vector<FieldValues>& parts, std::int64_t turn) {
  if (turn != 0 && turn != 1) throw bad_input(fmt::format("turn is 0 or 1, but got {}", turn));
  Position position{{}, packing.partizan() ? static_cast<int>(turn) : 0};
  std::vector<Datum> values;
  for (const FieldValues& part : parts) {
    values.clear();
    for (const Field& field : packing.fields()) {
      const std::size_t index = values.size();
      const std::optional<Datum>& value = index < part.size() && part[index] ? part[index] : field.start;
      if (!value && field.start_fault) throw Error(*field.start_fault);
      if (!value) {
        throw bad_input(fmt::format("the field '{}' has no start value, so it must be given", field.name))
            .hint(fmt::format("write {}=VALUE, where VALUE is of type {}", field.name, shape_text(field.shape)));
      }
      values.push_back(conform(*value, field.shape, "the field '" + field.name + "'"));
    }
    position.parts.push_back(packing.encode(values, position.turn));
  }
  return position;
}

Position read_position(const Packing& packing, std::string_view text) {
  PositionReader reader(packing.fields(), text);
  const std::vector<FieldValues> parts = reader.parts();
  return make_position(packing, parts, reader.turn());
}

}  // namespace zermelo
