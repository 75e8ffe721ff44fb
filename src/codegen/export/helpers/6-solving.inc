//: kUnknown kOpen
constexpr Int kUnknown = LLONG_MIN, kOpen = kUnknown + 1;

//: pack
// Appends a value to a key.
inline void pack(std::string& key, Int number) {
  unsigned long long bits = (static_cast<unsigned long long>(number) << 1) ^ (number >> 63);
  for (; bits >= 128; bits >>= 7) key += char(bits | 128);
  key += char(bits);
}
template <class... Members>
void pack(std::string& key, const std::tuple<Members...>& members);
template <class Items, class = typename Items::value_type>
void pack(std::string& key, const Items& items) {
  pack(key, len(items));
  for (const auto& item : items) pack(key, item);
}
template <class... Members>
void pack(std::string& key, const std::tuple<Members...>& members) {
  std::apply([&](const auto&... member) { (pack(key, member), ...); }, members);
}

//: HashTable
struct HashTable {
  std::unordered_map<std::string, Int> values;

  Int get(const std::string& key) const {
    const auto entry = values.find(key);
    return entry == values.end() ? kUnknown : entry->second;
  }
  void set(const std::string& key, Int value) { values[key] = value; }
};

//: BoxTable
// A flat array over a box that grows to hold the keys, unless it would be nearly empty.
template <std::size_t N>
class BoxTable {
 public:
  using Key = std::array<Int, N>;

  Int get(const Key& key) const {
    const Int cell = cell_of(key, low_, size_);
    return cell >= 0 ? cells_[cell] : get_outside(key);
  }

  void set(const Key& key, Int value) {
    ++writes_;
    const Int cell = cell_of(key, low_, size_);
    if (cell >= 0) cells_[cell] = value;
    else if (grow_to(key)) set(key, value);
    else outside_[key] = value;
  }

 private:
  struct Hash {
    std::size_t operator()(const Key& key) const {
      unsigned long long hash = 0;
      for (const Int number : key) hash = (hash ^ (hash >> 29) ^ number) * 0x9E3779B97F4A7C15;
      return std::size_t(hash ^ hash >> 32);
    }
  };

  Int get_outside(Key key) const {
    const auto entry = outside_.find(key);
    return entry == outside_.end() ? kUnknown : entry->second;
  }

  static Int cell_of(const Key& key, const Key& low, const Key& size) {
    Int cell = 0;
    for (std::size_t i = 0; i < N; ++i) {
      if (key[i] < low[i] || key[i] >= low[i] + size[i]) return -1;
      cell = cell * size[i] + (key[i] - low[i]);
    }
    return cell;
  }

  bool grow_to(const Key& key) {
    Key low = cells_.empty() ? key : low_, size = size_;
    double volume = 1;
    for (std::size_t i = 0; i < N; ++i) {
      if (key[i] > LLONG_MAX / 4 || key[i] < -LLONG_MAX / 4) return false;
      Int end = low[i] + size[i];
      if (key[i] >= end) end = std::max(key[i] + 1, end + size[i]);
      if (key[i] < low[i]) low[i] = std::min(key[i], key[i] >= 0 ? std::max<Int>(0, low[i] - size[i]) : low[i] - size[i]);
      volume *= double(size[i] = end - low[i]);
    }
    if (volume > std::min(2e7, 1e4 + 256 * double(writes_))) return false;
    List cells(Int(volume), kUnknown);
    Key old = low_;
    for (const Int value : cells_) {
      cells[cell_of(old, low, size)] = value;
      for (std::size_t i = N; i-- > 0 && ++old[i] == low_[i] + size_[i];) old[i] = low_[i];
    }
    for (auto entry = outside_.begin(); entry != outside_.end();) {
      const Int cell = cell_of(entry->first, low, size);
      if (cell >= 0) cells[cell] = entry->second;
      entry = cell >= 0 ? outside_.erase(entry) : std::next(entry);
    }
    cells_ = std::move(cells), low_ = low, size_ = size;
    return true;
  }

  Key low_{}, size_{};
  List cells_;
  std::unordered_map<Key, Int, Hash> outside_;
  Int writes_ = 0;
};

//: Search
// Memoised recursion. Where it would outgrow the stack it is cut short, and goes on from the deepest position.
template <class State, class Table, Int (*kFromMoves)(const State&)>
class Search {
 public:
  bool is_cut = false;

  // Nothing if it meets a cycle. The positions on the way there stay open, so a later search meets it sooner.
  std::optional<Int> solve(const State& root) {
    is_cut = has_met_cycle_ = false;
    unfinished_.clear();
    Int value = child(root);
    for (std::vector<State> path; !has_met_cycle_ && (is_cut || !path.empty());) {
      path.insert(path.end(), unfinished_.rbegin(), unfinished_.rend());
      unfinished_.clear();
      is_cut = false;
      const State deepest = std::move(path.back());
      path.pop_back();
      value = work_out(deepest, key_of(deepest));
    }
    return has_met_cycle_ ? std::nullopt : std::optional(value);
  }

  Int child(const State& state) {
    if (is_cut) return 0;
    const auto key = key_of(state);
    const Int known = table_.get(key);
    if (known == kOpen) is_cut = has_met_cycle_ = true;
    return is_cut ? 0 : known == kUnknown ? work_out(state, key) : known;
  }

 private:
  template <class Key>
  Int work_out(const State& state, const Key& key) {
    table_.set(key, kOpen);
    is_cut = ++depth_ > 1000;
    const Int value = is_cut ? 0 : kFromMoves(state);
    --depth_;
    is_cut ? unfinished_.push_back(state) : table_.set(key, value);
    return value;
  }

  Table table_;
  std::vector<State> unfinished_;
  int depth_ = 0;
  bool has_met_cycle_ = false;
};

//: acyclic
inline Int acyclic(std::optional<Int> value) {
  if (!value) fail("play can go round a cycle");
  return *value;
}

//: as_margin
// The lowest numbers are a table's marks.
inline Int as_margin(Int points) {
  check(points > kOpen, "overflow: a margin does not fit in 64 bits");
  return points;
}

//: Survey
// A search may have its answer before it meets a fault in the rules. So, for a short while, every move is tried first.
template <class State, class Table>
class Survey {
 public:
  void try_moves(const State& root) {
    if (work_left_ > 0) note(root);
    while (work_left_ > 0 && !waiting_.empty()) {
      const State from = std::move(waiting_.back());
      waiting_.pop_back();
      if (!ending(from)) for_each_move(from, [&](const State& next, auto...) { return note(next) <= 0; });
    }
  }
  void clear() { seen_ = {}; }

 private:
  Int note(const State& state) {
    const auto key = key_of(state);
    if (seen_.get(key) == kUnknown) seen_.set(key, 0), waiting_.push_back(state);
    return work_left_ -= 1 + len(key) / 8;
  }

  Table seen_;
  std::vector<State> waiting_;
  Int work_left_ = 1 << 16;
};

//: Gaps
// Numbers that ascend, kept as their differences: most take one byte.
struct Gaps {
  std::vector<unsigned char> bytes;
  std::size_t last = 0;

  void add(std::size_t number) {
    std::size_t gap = number - std::exchange(last, number);
    for (; gap >= 128; gap >>= 7) bytes.push_back(static_cast<unsigned char>(gap | 128));
    bytes.push_back(static_cast<unsigned char>(gap));
  }
  template <class Visit>
  void for_each(Visit visit) const {
    std::size_t number = 0, shift = 0;
    for (const unsigned char byte : bytes) {
      number += std::size_t(byte & 127) << shift;
      shift = byte < 128 ? 0 : shift + 7;
      if (shift == 0) visit(number);
    }
  }
};

//: Retrograde kFar
// Retrograde analysis. A win in d moves is kFar - d, a loss is the negative of that, and a draw is 0.
constexpr Int kFar = 1LL << 40;
template <class State, class Table>
class Retrograde {
 public:
  Int solve(const State& root) {
    const std::size_t first_new = states_.size(), asked = number_of(root);
    std::priority_queue<std::pair<Int, std::size_t>> solved;
    for (std::size_t parent = first_new; parent < states_.size(); ++parent) {
      const State from = states_[parent];
      const std::optional<Int> result = ending(from);
      const auto link = [&](const State& next, bool again = false) {
        const std::size_t child = number_of(next);
        if (child < first_new && parents_[again][child].bytes.empty() && values_[child] != 0) solved.emplace(absolute(values_[child]), child);
        parents_[again][child].add(parent);
        ++open_moves_[parent];
        return false;
      };
      if (!result) for_each_move(from, link);
      if (open_moves_[parent] == 0) values_[parent] = result.value_or(State::kStuck) * kFar;
      if (values_[parent] != 0) solved.emplace(kFar, parent);
    }
    while (!solved.empty()) {
      const std::size_t child = solved.top().second;
      solved.pop();
      for (const bool again : {false, true}) {
        const Int value = again ? values_[child] : -values_[child];
        std::exchange(parents_[again][child], {}).for_each([&](std::size_t parent) {
          if (values_[parent] != 0 || (value < 0 && --open_moves_[parent] > 0)) return;
          values_[parent] = value - sign(value);
          solved.emplace(absolute(value) - 1, parent);
        });
      }
    }
    return values_[asked];
  }

 private:
  std::size_t number_of(const State& state) {
    const Int known = numbers_.get(key_of(state));
    return known == kUnknown ? add(state) : known;
  }

  std::size_t add(const State& state) {
    numbers_.set(key_of(state), len(states_));
    for (std::vector<Gaps>& parents : parents_) parents.emplace_back();
    states_.push_back(state), open_moves_.push_back(0), values_.push_back(0);
    return states_.size() - 1;
  }

  Table numbers_;
  std::vector<State> states_;
  std::vector<Gaps> parents_[2];  // by whether their player moves again
  List open_moves_, values_;
};
