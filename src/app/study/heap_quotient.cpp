#include "app/study/heap_quotient.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engines/search/misere_heaps.hpp"

namespace zermelo {
namespace {

constexpr std::uint64_t kUsualHeaps = 128;        // where no proof can end the work
constexpr std::uint64_t kUsualWork = 1ULL << 31;  // unless the heaps are given

/// The least and the greatest heap that its type allows.
std::pair<std::uint64_t, std::uint64_t> heap_range(const Oracle& oracle) {
  const Shape& shape = oracle.game->packing().fields()[0].shape;
  if (shape.kind == Shape::Kind::Int) return {0, INT64_MAX};
  return {std::max<std::int64_t>(shape.low, 0), shape.high};
}

HeapQuotient in_words(const cgt::Quotient& quotient) {
  HeapQuotient result{
      .order = quotient.order(), .generators = quotient.generators(), .relations = quotient.relations()};
  for (std::size_t element = 0; element < quotient.order(); ++element) {
    if (quotient.is_losing(element)) result.losing.push_back(quotient.word(element));
  }
  return result;
}

}  // namespace

bool is_a_heap_game(const Oracle& oracle) {
  const std::vector<Field>& fields = oracle.game->packing().fields();
  const Shape& shape = fields[0].shape;
  return fields.size() == 1 &&
         (shape.kind == Shape::Kind::Int || (shape.kind == Shape::Kind::Range && shape.high >= 0));
}

HeapQuotient quotient_from(Oracle& oracle, const Position& start) {
  oracle.solver.check_askable(Query::Genus);
  const Budget::Activity activity(oracle.solver.budget(), "finding the quotient");
  oracle.solver.solved().meter().allow(kUsualWork);
  MisereHeaps& heaps = oracle.solver.solved().theories().misere_heaps();
  try {
    heaps.sum_of(start.parts);
    heaps.sums().losses(heaps.sums().kinds());
  } catch (const Meter::Spent&) {
    throw limit_reached("the misère quotient keeps growing: the size limit on work was reached");
  }
  oracle.solver.solved().meter().allow_any();
  const cgt::Quotient quotient(heaps.sums(), heaps.sums().kinds());
  if (!quotient.is_verified()) throw std::logic_error("a misère quotient failed its verification");
  HeapQuotient result = in_words(quotient);
  for (const auto& [part, kind] : heaps.parts()) {
    result.positions.push_back(oracle.game->describe_part(part));
    result.map.push_back(quotient.word(quotient.element({kind})));
  }
  return result;
}

HeapQuotient quotient_of(Oracle& oracle, std::optional<std::uint64_t> most) {
  const auto [first, greatest] = heap_range(oracle);
  oracle.solver.check_askable(Query::Genus);
  Budget& budget = oracle.solver.budget();
  const Budget::Activity activity(budget, "finding the quotient", "heaps");
  oracle.solver.solved().meter().allow(most ? UINT64_MAX : kUsualWork);
  MisereHeaps& heaps = oracle.solver.solved().theories().misere_heaps();
  const std::optional<HeapRule> rule = oracle.game->heap_rule();
  const bool can_be_proved = rule && heaps::theorem_for(*rule) != nullptr;
  const std::uint64_t last = std::min(greatest, most.value_or(can_be_proved ? UINT64_MAX : kUsualHeaps));

  std::vector<cgt::MisereSums::Sum> sums(first);
  const auto solved_so_far = [&, first = first](Error error) {
    if (error.kind() != ErrorKind::Limit || sums.size() <= first + 1) return error;
    return std::move(error).hint(fmt::format("--heaps {} gives the quotient as far as it is known", sums.size() - 1));
  };
  try {
    while (sums.size() <= last && (!heaps.period() || sums.size() <= heaps.period()->proof_length)) {
      cgt::MisereSums::Sum sum =
          heaps.sum_of({oracle.game->packing().encode({static_cast<std::int64_t>(sums.size())}, 0)});
      heaps.sums().losses(heaps.sums().kinds());
      sums.push_back(std::move(sum));
      budget.advance(1);
    }
  } catch (const Meter::Spent&) {
    throw solved_so_far(limit_reached(
        fmt::format("the misère quotient keeps growing: the size limit on work was reached at heap {}", sums.size())));
  } catch (const Error& error) {
    throw solved_so_far(error);
  }
  oracle.solver.solved().meter().allow_any();
  const cgt::Quotient quotient(heaps.sums(), heaps.sums().kinds());
  if (!most && !heaps.period() && last < greatest &&
      cgt::Quotient(heaps.sums(), heaps.sums().kinds() / 2).order() < quotient.order())
    throw solved_so_far(
        limit_reached(fmt::format("the misère quotient keeps growing: it has {} at heap {}, the usual limit",
                                  counted(quotient.order(), "element"), last)));

  HeapQuotient result = in_words(quotient);
  result.heaps = most ? last : sums.size() - 1;
  result.period = heaps.period();
  for (const cgt::MisereSums::Sum& sum : sums) result.map.push_back(quotient.word(quotient.element(sum)));
  while (result.period && result.map.size() <= std::min<std::uint64_t>(result.heaps, cgt::MisereSums::kMostKinds))
    result.map.push_back(result.map[result.period->fold(result.map.size())]);
  return result;
}

}  // namespace zermelo
