#pragma once

#include "engines/model/model.hpp"
#include "ir/vm/instance.hpp"

namespace zermelo::guess {

/// One call by which `main` reads.
struct Reading {
  enum class Kind : std::uint8_t { Numbers, Word, Line, LineOfNumbers };

  std::pair<int, int> at;  // its line and column
  Kind kind = Kind::Numbers;
  std::int64_t count = 1;  // of Numbers
  bool is_fixed = true;    // that count is always the same
};

/// What a probed `main` reads from, and tells of its queries. Any of these may throw Probe::Enough.
class ProbeListener {
 public:
  virtual ~ProbeListener() = default;
  virtual std::vector<std::int64_t> numbers(const Reading& reading) = 0;
  virtual std::string text(const Reading& reading) = 0;
  virtual bool is_at_end() = 0;
  /// A query about the turn and the first fields in `part`, under the params that `main` has written. Unless queries
  /// are probed, both are empty.
  virtual void asked(const std::vector<Datum>& part, const std::map<int, Datum>& params) = 0;
};

/// Runs the rules' `main` on the VM, and solves nothing.
class Probe : private vm::Instance {
 public:
  struct Enough {};

  /// `model` outlives it.
  Probe(compile::Model& model, lower::Probe what);

  /// Goes as far as `main` does, or until it faults or has taken that many steps. Returns the fault, if any.
  std::optional<Error> run(ProbeListener& listener, std::uint64_t steps);

 private:
  const std::vector<Field>& fields() override { throw Enough{}; }
  lang::GameValues* values() override { return &model_.values(); }
  void exchange(const vm::Site& site, const std::int64_t* wire, vm::Wire& reply) override;
  std::int64_t read_int(const vm::Site& site) override;
  zr::Numbers read_line_numbers(const vm::Site& site) override;
  void worked(const vm::Site& site, std::uint64_t steps) override;

  compile::Model& model_;
  lower::Probe what_;
  std::shared_ptr<const vm::Binary> code_;
  std::vector<Datum> first_params_;
  std::set<int> written_;
  ProbeListener* listener_ = nullptr;
  std::uint64_t steps_left_ = 0;
  zr::Console console_{};
  Reading next_list_;
  std::vector<std::int64_t> numbers_;
  std::map<int, Datum> params_;
};

}  // namespace zermelo::guess
