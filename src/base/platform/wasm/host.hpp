#pragma once

// What the script that starts the module tells it and is told, through host.js.
namespace zermelo::host {

extern "C" {
int stack_bytes();
int is_a_terminal(int descriptor);
/// Differs between builds.
double build_number();
void report_progress(const char* text);
int user_number();
}

}  // namespace zermelo::host
