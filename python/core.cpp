// The public C++ library, for the package in zermelo/, which turns Python's values into its text and back.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <future>
#include <mutex>
#include <zermelo/zermelo.hpp>

#include "base/platform/deep_stack.hpp"
#include "calls.hpp"

namespace zermelo {
namespace {

namespace py = pybind11;
using python::Unlocked;
using Released = py::call_guard<Unlocked>;

py::object decoded(const std::string& text) { return py::bytes(text).attr("decode")("utf-8", "replace"); }

/// A RulesSolver that any Python thread may call. It works on a thread of its own, so that the caller can hear Ctrl-C.
class SharedSolver {
 public:
  SharedSolver(const std::string& source, bool is_text, const std::map<std::string, std::string>& params, bool misere,
               unsigned threads, std::uint64_t memory, double seconds, bool use_symmetry, bool trust_symmetry)
      : solver_((is_text ? RulesSolver::from_text : RulesSolver::open)(
            source, {params, misere}, {threads, memory, seconds, use_symmetry, trust_symmetry})) {
    pass_on_warnings();
  }

  template <class Work>
  auto run(Work work) {
    auto result = finish(work);
    pass_on_warnings();
    return result.get();
  }

 private:
  template <class Work>
  auto finish(Work work) {
    constexpr std::chrono::milliseconds kPause(20);
    const Unlocked unlocked;
    std::unique_lock lock(mutex_, std::defer_lock);
    while (!lock.try_lock_for(kPause)) Unlocked::poll();
    std::packaged_task<decltype(work(solver_))()> task([&] { return work(solver_); });
    auto result = task.get_future();
    const DeepThread thread(std::ref(task));
    try {
      while (result.wait_for(kPause) != std::future_status::ready) Unlocked::poll();
      Unlocked::poll();  // Ctrl-C also ends the compiler, which is not the error to report
    } catch (const py::error_already_set&) {
      while (result.wait_for(kPause) != std::future_status::ready) solver_.cancel();
      throw;
    }
    return result;
  }

  void pass_on_warnings() {
    const std::vector<std::string> texts = solver_.warnings();
    while (warnings_passed_ < texts.size())
      py::module_::import("zermelo.errors").attr("warn")(decoded(texts[warnings_passed_++]));
  }

  RulesSolver solver_;
  std::timed_mutex mutex_;
  std::size_t warnings_passed_ = 0;
};

template <class Result, class... Texts>
auto shared(Result (RulesSolver::*method)(Texts...)) {
  return [method](SharedSolver& solver, Texts... texts) {
    return solver.run([&](RulesSolver& alone) { return (alone.*method)(texts...); });
  };
}

/// A sweep's values, in the shape of its ranges.
struct Numbers {
  SweptValues swept;
  std::vector<py::ssize_t> shape;

  py::buffer_info buffer() {
    std::vector<py::ssize_t> strides(shape.size(), sizeof(std::int64_t));
    for (std::size_t i = shape.size(); i-- > 1;) strides[i - 1] = strides[i] * shape[i];
    return {swept.values.data(), shape, strides};
  }
};

void raise_in_python(
    std::exception_ptr thrown) try {  // NOLINT(performance-unnecessary-value-param): pybind11's signature
  if (thrown) std::rethrow_exception(thrown);
} catch (const Exception& error) {
  const py::object kind =
      py::module_::import("zermelo.errors").attr(error.kind() == ErrorKind::BadInput ? "InputError" : "LimitError");
  PyErr_SetObject(kind.ptr(),
                  kind(decoded(error.what()), error.line() > 0 ? py::cast(error.line()) : py::none()).ptr());
}

py::object as_fraction(const py::object& number) { return py::module_::import("fractions").attr("Fraction")(number); }

bool is_real(py::handle object) { return py::isinstance(object, py::module_::import("numbers").attr("Real")); }

/// An int, a Fraction or a float, NumPy's too.
class Real : public py::object {
  PYBIND11_OBJECT_DEFAULT(Real, py::object, is_real)
};

auto fraction(CanonicalForm (CanonicalForm::*number)() const) {
  return [number](const CanonicalForm& g) {
    return g.is_loopy() ? py::object(py::none()) : py::object(as_fraction(py::str((g.*number)().text())));
  };
}

void add_value(py::module_& core) {
  using Form = CanonicalForm;
  py::class_<Form> value(core, "Value", "What a position is worth: a canonical form, in CGSuite's notation.");
  value.attr("__module__") = "zermelo";
  value
      .def(py::init([](const Real& number) { return Form::parse(py::str(as_fraction(number))); }), py::arg("value") = 0)
      .def(py::init(&Form::parse), py::arg("value"))
      .def("__str__", &Form::text, Released())
      .def(
          "__repr__", [](const Form& g) { return "Value(\"" + g.text() + "\")"; }, Released())
      .def(
          "_repr_svg_", [](const Form& g) { return g.is_loopy() ? std::nullopt : std::optional(g.thermograph_svg()); },
          Released())
      .def(py::pickle([](const Form& g) { return g.text(); }, &Form::parse))
      .def_property_readonly("outcome_class", &Form::outcome_name)
      .def_property_readonly("is_loopy", &Form::is_loopy)
      .def_property_readonly("onside", &Form::onside)
      .def_property_readonly("offside", &Form::offside)
      .def_property_readonly("reduced", &Form::reduced)
      .def_property_readonly("uptimal", &Form::uptimal)
      .def_property_readonly("left_incentives", &Form::left_incentives)
      .def_property_readonly("right_incentives", &Form::right_incentives)
      .def("cool", &Form::cool, Released())
      .def("heat", &Form::heat, Released())
      .def("overheat", &Form::overheat, Released())
      .def("norton", &Form::norton, Released())
      .def("ordinal_sum", &Form::ordinal_sum, Released())
      .def_property_readonly("left_options", &Form::left_options)
      .def_property_readonly("right_options", &Form::right_options)
      .def_property_readonly("birthday",
                             [](const Form& g) { return g.is_loopy() ? std::nullopt : std::optional(g.birthday()); })
      .def_property_readonly("atomic_weight", &Form::atomic_weight)
      .def_property_readonly("temperature", fraction(&Form::temperature))
      .def_property_readonly("mean", fraction(&Form::mean))
      .def_property_readonly("left_stop", fraction(&Form::left_stop))
      .def_property_readonly("right_stop", fraction(&Form::right_stop));
  const auto define = [&](const char* name, auto operation) {
    value.def(name, operation, py::is_operator(), Released());
  };
  define("__neg__", [](const Form& g) { return -g; });
  define("__add__", [](const Form& g, const Form& h) { return g + h; });
  define("__radd__", [](const Form& g, const Form& h) { return g + h; });
  define("__sub__", [](const Form& g, const Form& h) { return g - h; });
  define("__rsub__", [](const Form& g, const Form& h) { return h - g; });
  define("__mul__", [](const Form& g, std::int64_t times) { return g * times; });
  define("__rmul__", [](const Form& g, std::int64_t times) { return g * times; });
  define("__eq__", [](const Form& g, const Form& h) { return g == h; });
  define("__lt__", [](const Form& g, const Form& h) { return g < h; });
  define("__le__", [](const Form& g, const Form& h) { return g <= h; });
  define("__gt__", [](const Form& g, const Form& h) { return g > h; });
  define("__ge__", [](const Form& g, const Form& h) { return g >= h; });
  value.def("__bool__", [](const Form&) -> bool {
    throw py::type_error("a value is not a condition: compare it, as in value != 0");
  });
  // Equal values have one mean, and a number is its own.
  value.def("__hash__", [](const Form& g) { return py::hash(fraction(&Form::mean)(g)); });
  py::implicitly_convertible<Real, Form>();
}

void add_solver(py::module_& core) {
  using Moves = std::vector<Choice<NamedMove>>;
  const auto listed = [](Moves (RulesSolver::*method)(const std::string&)) {
    return [method](SharedSolver& solver, const std::string& position) {
      py::list moves;
      for (const auto& [move, part, value] : shared(method)(solver, position))
        moves.append(
            py::make_tuple(move.name, move.after, part, move.points, move.again, static_cast<int>(value.outcome)));
      return moves;
    };
  };
  py::class_<SharedSolver>(core, "Solver")
      .def(py::init<const std::string&, bool, const std::map<std::string, std::string>&, bool, unsigned, std::uint64_t,
                    double, bool, bool>())
      .def("outcome",
           [](SharedSolver& solver, const std::string& position) {
             return static_cast<int>(shared(&RulesSolver::outcome)(solver, position));
           })
      .def("distance", shared(&RulesSolver::distance))
      .def("grundy", shared(&RulesSolver::grundy))
      .def("margin", shared(&RulesSolver::margin))
      .def("value", shared(&RulesSolver::canonical_form))
      .def("moves", listed(&RulesSolver::moves))
      .def("best_moves", listed(&RulesSolver::best_moves))
      .def("describe",
           [](SharedSolver& solver, const std::string& position, const std::string& moves) {
             const PositionView view = shared(&RulesSolver::view)(solver, position, moves);
             return py::make_tuple(view.text, view.parts, view.turn, view.drawing);
           })
      .def("laws", [](SharedSolver& solver, const std::string& sweep, const std::string& shown) {
        py::list laws;
        for (const Law& law : shared (&RulesSolver::laws)(solver, sweep, shown))
          laws.append(py::make_tuple(law.of, law.formula, law.domain, law.is_proved));
        return laws;
      });
  py::class_<Numbers>(core, "Numbers", py::buffer_protocol())
      .def(py::init(
          [](SharedSolver& solver, const std::string& sweep, const std::string& shown, std::vector<py::ssize_t> shape) {
            Numbers numbers{shared(&RulesSolver::sweep)(solver, sweep, shown), std::move(shape)};
            if (numbers.buffer().size != std::ssize(numbers.swept.values))
              throw py::value_error("the sweep has another shape");
            return numbers;
          }))
      .def_property_readonly("of", [](const Numbers& numbers) { return numbers.swept.of; })
      .def_buffer(&Numbers::buffer);
}

}  // namespace
}  // namespace zermelo

PYBIND11_MODULE(_core, core) {
  pybind11::register_exception_translator(zermelo::raise_in_python);
  zermelo::Unlocked::end_calls_at_exit();
  zermelo::add_value(core);
  zermelo::add_solver(core);
}
