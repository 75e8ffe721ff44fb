// The entry points of base/runtime/expand.hpp, on the VM.
#include "ir/vm/game_module.hpp"

#include "ir/vm/assembler.hpp"
#include "ir/vm/machine.hpp"

namespace zermelo::vm {
namespace {

struct GameCode : zr::GameModule {
  Bytecode bytecode;
  std::vector<std::pair<u32, std::optional<Outcome>>> endings;
  std::optional<u32> final_points;
  std::vector<u32> moves;
  std::vector<u32> symmetries;
  u32 main = 0;
  u32 after_moves = 0;  // a site
  bool is_scoring = false;
};

/// One call of an entry point.
class Entry {
 public:
  explicit Entry(void* data)
      : machine_(*static_cast<Machine*>(data)), game_(static_cast<const GameCode&>(*machine_.setup().module)) {}

  void expand(const u64* keys, u64 count, zr::Sink& out, zr::Node* nodes) {
    machine_.sink = &out;
    for (u64 i = 0; i < count; ++i, keys += zr::key_length(*keys)) {
      go_to(keys);
      nodes[i].result = write_moves(out);
      nodes[i].end = static_cast<u64>(out.at - out.begin);
    }
  }

  void transform(u32 symmetry, const u64* key, zr::Sink& out) {
    machine_.sink = &out;
    go_to(key);
    run(game_.symmetries[symmetry]);
  }

  void measure(const u64* keys, u64 count, zr::Measures* out) {
    const KeyFormat& format = game_.bytecode.keys;
    for (; count > 0; --count, keys += zr::key_length(*keys)) {
      go_to(keys);
      for (u32 field = 0; field < format.field_count(); ++field)
        *out++ = format.measure(field, machine_.state[field + 1]);
    }
  }

  void run_main(zr::Console& console) {
    machine_.console = &console;
    run(game_.main);
  }

 private:
  void go_to(const u64* key) {
    machine_.spend(4);
    game_.bytecode.keys.unpack(key, machine_.setup().extents, machine_.state.data());
  }

  i64 run(u32 routine) { return machine_.call(routine, machine_.state.data()).number; }

  i64 stuck() {
    if (game_.is_scoring) return game_.final_points ? run(*game_.final_points) : 0;
    return zr::or_as_usual(game_.final_points ? run(*game_.final_points) : zr::kAsUsual, machine_.setup().stuck);
  }

  /// Returns the result, if there are none.
  i64 write_moves(zr::Sink& out) {
    for (const auto& [condition, result] : game_.endings) {
      if (run(condition) != 0) return result ? static_cast<i64>(*result) : stuck();
    }
    const i64 before = out.at - out.begin;
    for (const u32 move : game_.moves) {
      if (run(move) != 0) break;
    }
    if (out.at - out.begin != before) return 0;
    if (out.tracing && !out.probing) zr::host->exchange(game_.after_moves, nullptr);
    return stuck();
  }

  Machine& machine_;
  const GameCode& game_;
};

void add_entry_points(GameCode& game) {
  game.create = [](const zr::Setup* setup, const i64* params) -> void* {
    return &Machine::create(static_cast<const GameCode&>(*setup->module).bytecode, *setup, params);
  };
  game.expand = [](void* data, const u64* keys, u64 count, zr::Sink& out, zr::Node* nodes) {
    Entry(data).expand(keys, count, out, nodes);
  };
  game.transform = [](void* data, u32 symmetry, const u64* key, zr::Sink& out) {
    Entry(data).transform(symmetry, key, out);
  };
  game.measure = [](void* data, const u64* keys, u64 count, zr::Measures* out) {
    Entry(data).measure(keys, count, out);
  };
  game.run_main = [](void* data, zr::Console& console) { Entry(data).run_main(console); };
}

}  // namespace

Binary game_binary(const lang::Program& source, const ir::Program& program) {
  const auto game = std::make_shared<GameCode>();
  add_entry_points(*game);
  Assembler out(source, program, Mode::Game);
  for (const ir::Ending& ending : program.endings)
    game->endings.emplace_back(out.add_routine(ending.condition, true), ending.result);
  if (program.final_points) game->final_points = out.add_routine(*program.final_points, true);
  for (const ir::Function& move : program.moves)
    game->moves.push_back(out.add_routine(move, true, static_cast<int>(game->moves.size())));
  for (const ir::Function& symmetry : program.symmetries) game->symmetries.push_back(out.add_routine(symmetry, true));
  if (program.main) game->main = out.add_routine(*program.main, false);
  game->after_moves = out.site({Site::Purpose::Header, {}, {}, -1});
  game->is_scoring = program.scoring;
  game->bytecode = std::move(out).finish();
  return {game, std::move(game->bytecode.sites)};
}

}  // namespace zermelo::vm
