#pragma once

#include <pthread.h>
#include <pybind11/pybind11.h>

#include <atomic>
#include <thread>

// Once the interpreter has begun to shut down, it ends any other thread that asks for its lock, and through C++ frames
// that aborts the process. Nor may a solve outlive the library's static data. So before that, the calls of other
// threads are brought to an end: each raises SystemExit, which ends a thread without a word.
namespace zermelo::python {

namespace py = pybind11;

/// While it lives, this thread works without the interpreter's lock.
class Unlocked {
 public:
  Unlocked() {
    refuse_if_exiting();
    ++calls;
    state_ = PyEval_SaveThread();
  }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() {
    PyEval_RestoreThread(state_);
    --calls;
  }

  /// Throws Python's error for a signal such as Ctrl-C, or if the interpreter is about to exit.
  static void poll() {
    const py::gil_scoped_acquire held;
    refuse_if_exiting();
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }

  static void end_calls_at_exit() {
    py::module_::import("atexit").attr("register")(py::cpp_function([] {
      exiting_thread = std::this_thread::get_id();
      const py::gil_scoped_release released;
      while (calls > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }));
    pthread_atfork(nullptr, nullptr, [] { calls = 0; });  // a child has none of the other threads
  }

 private:
  static void refuse_if_exiting() {
    if (exiting_thread == std::thread::id() || exiting_thread == std::this_thread::get_id()) return;
    PyErr_SetNone(PyExc_SystemExit);
    throw py::error_already_set();
  }

  static inline std::atomic<int> calls = 0;
  static inline std::thread::id exiting_thread;  // read and written under the interpreter's lock
  PyThreadState* state_;
};

}  // namespace zermelo::python
