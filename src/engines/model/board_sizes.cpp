#include "engines/model/board_sizes.hpp"

#include "engines/model/model.hpp"

namespace zermelo::compile {
namespace {

/// Lays regions on a board by backtracking, so that no two touch side by side.
class Jigsaw {
 public:
  Jigsaw(BoardSize size, std::int64_t wall)
      : size_(size), wall_(wall), cells_(static_cast<std::size_t>((size.first + 2) * (size.second + 2)), wall) {}

  bool lay(std::span<const Datum> regions) {
    if (regions.empty()) return true;
    const Datum& region = regions[0];
    for (std::int64_t top = 0; top + std::ssize(region.items()) <= size_.first; ++top) {
      for (std::int64_t left = 0; left + std::ssize(region[0].items()) <= size_.second && tries_left_-- > 0; ++left) {
        const std::vector<std::int64_t> before = cells_;
        if (put(region, {top, left}, before) && lay(regions.subspan(1))) return true;
        cells_ = before;
      }
    }
    return false;
  }

  Datum board() const {
    std::vector<Datum> rows;
    for (std::int64_t row = 0; row < size_.first; ++row) {
      const auto first = cells_.begin() + static_cast<std::ptrdiff_t>(index_of(row, 0));
      rows.push_back(Datum::list({first, first + size_.second}));
    }
    return Datum::list(std::move(rows));
  }

 private:
  /// The board has a border of walls.
  std::size_t index_of(std::int64_t row, std::int64_t column) const {
    return static_cast<std::size_t>((row + 1) * (size_.second + 2) + column + 1);
  }

  bool put(const Datum& region, BoardSize corner, const std::vector<std::int64_t>& before) {
    for (std::int64_t row = corner.first; const Datum& line : region.items()) {
      for (std::int64_t column = corner.second; const Datum& cell : line.items()) {
        const std::array near{index_of(row, column), index_of(row - 1, column), index_of(row + 1, column),
                              index_of(row, column - 1), index_of(row, column + 1)};
        ++column;
        if (cell.number() == wall_) continue;
        if (std::ranges::any_of(near, [&](std::size_t index) { return before[index] != wall_; })) return false;
        cells_[near[0]] = cell.number();
      }
      ++row;
    }
    return true;
  }

  BoardSize size_;
  std::int64_t wall_;
  std::vector<std::int64_t> cells_;
  int tries_left_ = 100'000;
};

}  // namespace

bool is_a_board_of_any_size(const Packing& packing) {
  const std::vector<Field>& fields = packing.fields();
  return fields.size() == 1 && fields[0].shape.kind == Shape::Kind::Grid && !fields[0].shape.is_sized() &&
         fields[0].shape.element().is_bounded();
}

BoardSizes::BoardSizes(Model& model, Field board)
    : model_(model), board_(std::move(board)), rules_(model), wall_(symbolic::leave_regions_joined(rules_.program)) {
  if (!wall_) return;
  locality_.emplace(*wall_, [this](BoardSize size) {
    const std::vector<Field> fields = fields_for(size);
    const std::optional<symbolic::Rules> rules = rules_.on(fields);
    return rules ? symbolic::derive_bitboards(*rules).rules : throw symbolic::Unsupported{};
  });
}

std::vector<Field> BoardSizes::fields_for(BoardSize size) const {
  Field field{board_.name, board_.shape};
  std::tie(field.shape.size, field.shape.columns) = size;
  return {field};
}

bool BoardSizes::can_be_analysed(BoardSize size) {
  constexpr auto kMostCells = static_cast<std::int64_t>(symbolic::Bitboards::kMostCells);
  if (size.first < 1 || size.second < 1 || size.first > kMostCells / size.second) return false;
  return locality_ ? locality_->holds(size) : !rules_.program.splits;
}

SearchModules* BoardSizes::modules_for(BoardSize size) {
  const bool can_be = can_be_analysed(size);
  Explanation* explanation = model_.budget().explanation();
  if (explanation != nullptr && model_.traits().splits) {
    if (can_be)
      explanation->add_finding("the regions are the same games where they lie, so a search leaves them there");
    if (!can_be) explanation->add_obstacle("the split is not shown to be one into regions that no move can join");
  }
  return can_be ? &modules_.try_emplace(size, rules_, fields_for(size)).first->second : nullptr;
}

// An image may be transposed, so a size is proved together with its transpose.
bool BoardSizes::are_symmetries_proved(BoardSize size) {
  const BoardSize upright{std::min(size.first, size.second), std::max(size.first, size.second)};
  if (const auto known = are_symmetries_proved_.find(upright); known != are_symmetries_proved_.end())
    return known->second;
  const auto holds = [&](BoardSize each) {
    const std::vector<Field> fields = fields_for(each);
    const std::optional<symbolic::Rules> rules = rules_.on(fields);
    return rules && can_be_analysed(each) &&
           symbolic::are_symmetries_proved(*rules, symbolic::ProofEffort::Quick, true);
  };
  const bool are_proved = holds(size) && (size.first == size.second || holds({size.second, size.first}));
  if (Explanation* explanation = model_.budget().explanation()) {
    explanation->add_finding(are_proved ? "the symmetries are proved for a board's size as it is met"
                                        : "a board of some size has no proof of the symmetries, so it does without");
  }
  return are_symmetries_proved_[upright] = are_proved;
}

std::optional<Datum> BoardSizes::laid_out(std::vector<Datum> regions, BoardSize size) const {
  std::erase_if(regions, [](const Datum& region) { return region.size() == 0; });
  std::ranges::stable_sort(regions, std::greater<>(), &Datum::weight);
  Jigsaw jigsaw(size, wall_.value());
  return jigsaw.lay(regions) ? std::optional(jigsaw.board()) : std::nullopt;
}

}  // namespace zermelo::compile
