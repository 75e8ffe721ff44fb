// No signal reaches a module: the host ends it.
#include "base/platform/signals.hpp"

namespace zermelo {

void prepare_process() {}
int caught_signal() { return 0; }
bool has_lost_its_reader() { return false; }
void ignore_closed_pipes() {}
std::string signal_name(int number) { return std::to_string(number); }

Interruptible::Interruptible(Budget& /*budget*/) {}
Interruptible::~Interruptible() {}

Subreaper::Subreaper() = default;
void Subreaper::end_children() const {}

}  // namespace zermelo
