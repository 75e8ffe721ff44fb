//: len
template <class Items>
Int len(const Items& items) { return Int(items.size()); }

//: wrap_index
inline Int wrap_index(Int index, Int size) { return index < 0 ? index + size : index; }

//: clamp_index
inline Int clamp_index(Int index, Int size) { return std::clamp<Int>(wrap_index(index, size), 0, size); }

//: offset
inline Int offset(Int index, Int size) {
  if (Word(index) < Word(size)) return index;
  check(index < 0 && index + size >= 0, "index {0} is out of range for a length of {1}", index, size);
  return index + size;
}

//: at
template <class Items>
inline auto& at(Items&& items, Int index) { return items[std::size_t(offset(index, len(items)))]; }

//: found
inline Int found(Int index) {
  check(index >= 0, "the value is not there");
  return index;
}

//: nonzero
inline Int nonzero(Int step) {
  check(step != 0, "the step cannot be 0");
  return step;
}

//: check_length
inline void check_length(Word count, Word each = 1) {
  check(count <= 0x7FFFFFFF / each, "this list is over the size limit of 2,147,483,647 elements");
}

//: Range
// Evenly spaced numbers, which is also where a loop over them stands. It counts them, so no step can overflow.
struct Range {
  Word first, step, count;

  Int operator*() const { return static_cast<long long>(first); }
  void operator++() { first += step, --count; }
  bool operator!=(const Range& other) const { return count != other.count; }
  Range begin() const { return *this; }
  Range end() const { return {0, 0, 0}; }
};

//: range
inline Range range(Int start, Int stop, Int step) {
  if (step > 0 ? start >= stop : start <= stop) return {0, 0, 0};
  const Word span = step > 0 ? Word(stop) - Word(start) : Word(start) - Word(stop);
  return {Word(start), Word(step), (span - 1) / magnitude(step) + 1};
}

//: through
inline Range through(Int first, Int last) {
  return {Word(first), 1, first > last ? 0 : std::min(Word(last) - Word(first), ~1ULL) + 1};
}

//: listed
inline List listed(Range numbers) {
  check_length(numbers.count);
  List all;
  all.reserve(std::size_t(numbers.count));
  for (const Int number : numbers) all.push_back(number);
  return all;
}

//: range_length
inline Int range_length(Range numbers) {
  check_fits(numbers.count >> 63 == 0);
  return Int(numbers.count);
}

//: range_item
inline Int range_item(Range numbers, Int index) {
  return static_cast<long long>(numbers.first + numbers.step * Word(offset(index, range_length(numbers))));
}

//: in_range
inline bool in_range(Int n, Int start, Int stop, Int step) {
  return (step > 0 ? start <= n && n < stop : stop < n && n <= start) && floor_mod(n, step) == floor_mod(start, step);
}

//: between
inline bool between(Int n, Int first, Int last) { return first <= n && n <= last; }

//: Dict
// In the order of insertion.
template <class Key, class Value>
struct Dict {
  using value_type = std::tuple<Key, Value>;
  std::vector<value_type> pairs;
  std::map<Key, std::size_t> places;
  Value fallback{};

  static Dict giving(const Value& value) { return {{}, {}, value}; }
  std::size_t size() const { return pairs.size(); }
  auto begin() const { return pairs.begin(); }
  auto end() const { return pairs.end(); }
  bool count(const Key& key) const { return places.count(key) != 0; }
  const Value& get(const Key& key) const { return count(key) ? std::get<1>(pairs[places.at(key)]) : fallback; }
  const Value& operator[](const Key& key) const { return std::get<1>(pairs[place_of(key)]); }
  Value& operator[](const Key& key) { return std::get<1>(pairs[place_of(key)]); }
  std::size_t place_of(const Key& key) const {
    const auto entry = places.find(key);
    if constexpr (std::is_same_v<Key, Int>) check(entry != places.end(), "the key {0} is not there", key);
    check(entry != places.end(), "the key is not there");
    return entry->second;
  }
  bool operator!=(const Dict& other) const { return !(*this == other); }
  bool operator==(const Dict& other) const {
    const auto is_shared = [&](const value_type& pair) { return other.count(std::get<0>(pair)) && other[std::get<0>(pair)] == std::get<1>(pair); };
    return size() == other.size() && std::all_of(begin(), end(), is_shared);
  }
  void sort_by_key() {
    std::vector<value_type> old = std::exchange(pairs, {});
    for (auto& entry : places) pairs.push_back(std::move(old[std::exchange(entry.second, size())]));
  }
  void ensure(const Key& key, const Value& value) {
    if (places.emplace(key, size()).second) pairs.emplace_back(key, value);
  }
  void ensure(const Key& key) { ensure(key, fallback); }
  void insert(const value_type& pair) {
    ensure(std::get<0>(pair));
    (*this)[std::get<0>(pair)] = std::get<1>(pair);
  }
  void insert(typename std::vector<value_type>::const_iterator, const value_type& pair) { insert(pair); }
  bool erase(const Key key) {
    if (!count(key)) return false;
    const std::size_t place = places.extract(key).mapped();
    pairs.erase(pairs.begin() + place);
    for (std::size_t i = place; i < size(); ++i) places[std::get<0>(pairs[i])] = i;
    return true;
  }
};

//: collect
template <class To, class Items, class Change>
To collect(const Items& items, Change change) {
  To to;
  for (const auto& item : items) to.insert(to.end(), change(item));
  return to;
}
template <class To, class Items>
To collect(const Items& items) {
  return collect<To>(items, [](const auto& item) { return item; });
}

//: keys
template <class Key, class Value>
std::vector<Key> keys(const Dict<Key, Value>& dict) {
  return collect<std::vector<Key>>(dict, [](const auto& pair) { return std::get<0>(pair); });
}

//: extend
template <class Items, class More>
void extend(Items& items, const More& more) { items.insert(items.end(), more.begin(), more.end()); }

//: joined
template <class Items, class... More>
Items joined(Items items, const More&... more) {
  (extend(items, more), ...);
  return items;
}

//: repeated
template <class Items>
Items repeated(const Items& items, Int times) {
  Items all;
  if (items.empty() || times <= 0) return all;
  check_length(Word(times), items.size());
  for (; times > 0; --times) extend(all, items);
  return all;
}

//: slice_indices
inline List slice_indices(Int size, std::optional<Int> start, std::optional<Int> stop, Int step) {
  const Int least = step > 0 ? 0 : -1;
  const auto clamped = [&](Int index) { return std::clamp<Int>(wrap_index(index, size), least, size + least); };
  return listed(range(start ? clamped(*start) : step > 0 ? 0 : size - 1, stop ? clamped(*stop) : step > 0 ? size : -1, step));
}

//: slice
template <class Items>
Items slice(const Items& items, Int start, Int stop) {
  start = clamp_index(start, len(items));
  stop = std::max(start, clamp_index(stop, len(items)));
  return Items(items.begin() + std::size_t(start), items.begin() + std::size_t(stop));
}

//: stepped_slice
template <class Items>
Items stepped_slice(const Items& items, std::optional<Int> start, std::optional<Int> stop, Int step) {
  return collect<Items>(slice_indices(len(items), start, stop, step), [&](Int i) { return items[std::size_t(i)]; });
}

//: window
template <class Items>
Items window(const Items& items, Int start, Int length) { return slice(items, start, start + length); }

//: replace_slice
template <class Items>
void replace_slice(Items& items, std::optional<Int> start, std::optional<Int> stop, Int step, const Items fresh) {
  const List indices = slice_indices(len(items), start, stop, step);
  if (step == 1) {
    const auto first = items.begin() + clamp_index(start.value_or(0), len(items));
    items.insert(items.erase(first, first + len(indices)), fresh.begin(), fresh.end());
    return;
  }
  check(len(fresh) == len(indices), "cannot assign {0} values to a stepped slice of {1}", len(fresh), len(indices));
  for (Int i = 0; i < len(fresh); ++i) items[indices[i]] = fresh[i];
}

//: delete_slice
template <class Items>
void delete_slice(Items& items, std::optional<Int> start, std::optional<Int> stop, Int step) {
  if (step == 1) return replace_slice(items, start, stop, step, {});
  List indices = slice_indices(len(items), start, stop, step);
  std::sort(indices.rbegin(), indices.rend());
  for (const Int index : indices) items.erase(items.begin() + index);
}

//: insert_at
template <class Items>
void insert_at(Items& items, Int index, typename Items::value_type item) {
  items.insert(items.begin() + clamp_index(index, len(items)), std::move(item));
}

//: erase_at
template <class Items>
void erase_at(Items& items, Int index) { items.erase(items.begin() + offset(index, len(items))); }

//: index_of
template <class Items>
Int index_of(const Items& items, const typename Items::value_type& item, Int start = 0, Int stop = LLONG_MAX) {
  for (start = clamp_index(start, len(items)); start < clamp_index(stop, len(items)); ++start) {
    if (items[std::size_t(start)] == item) return start;
  }
  return -1;
}

//: contains
template <class Items>
bool contains(const Items& items, const typename Items::value_type& item) { return index_of(items, item) >= 0; }

//: count_of
template <class Items>
Int count_of(const Items& items, const typename Items::value_type& item, Int start = 0, Int stop = LLONG_MAX) {
  Int count = 0;
  for (; (start = index_of(items, item, start, stop)) >= 0; ++start) ++count;
  return count;
}

//: matches
template <class Pairs>
Pairs matches(const Pairs& sorted_pairs, const std::tuple_element_t<0, typename Pairs::value_type>& key) {
  const auto first = std::lower_bound(sorted_pairs.begin(), sorted_pairs.end(), typename Pairs::value_type(key, 0));
  return Pairs(first, std::find_if(first, sorted_pairs.end(), [&](const auto& pair) { return std::get<0>(pair) != key; }));
}

//: sum
template <class Items>
Int sum(const Items& items) {
  Int total = 0;
  for (const Int& item : items) total = add(total, item);
  return total;
}

//: reversed
template <class Items>
Items reversed(const Items& items) { return Items(items.rbegin(), items.rend()); }

//: sorted
template <class Items>
Items sorted(Items items, bool descending = false) {
  std::sort(items.begin(), items.end());
  return descending ? Items(items.rbegin(), items.rend()) : items;
}

//: distinct
template <class Items>
Items distinct(Items items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
}

//: least_rotation
template <class Items>
Items least_rotation(Items items) {
  Items least = items;
  for (Int turns = 1; turns < len(items); ++turns) {
    std::rotate(items.begin(), items.begin() + 1, items.end());
    least = std::min(least, items);
  }
  return least;
}

//: mex
inline Int mex(const List& values) {
  std::vector<char> is_there(values.size() + 1);
  for (const Int value : values) {
    if (value >= 0 && value < len(values)) is_there[std::size_t(value)] = true;
  }
  return std::find(is_there.begin(), is_there.end(), false) - is_there.begin();
}

//: combined
// The items that are only in the first set, in both, or only in the second.
template <class Set>
Set combined(const Set& first, const Set& second, bool only_first, bool both, bool only_second) {
  Set all;
  for (const auto& item : first) {
    if (second.count(item) != 0 ? both : only_first) all.insert(all.end(), item);
  }
  for (auto item = second.begin(); only_second && item != second.end(); ++item) {
    if (first.count(*item) == 0) all.insert(*item);
  }
  return all;
}

//: choices SUBSETS BAGS LISTS PERMUTATIONS
enum Choice { SUBSETS, BAGS, LISTS, PERMUTATIONS };
template <class Items>
std::vector<Items> choices(const Items& items, const List& sizes, Choice kind) {
  std::vector<Items> all;
  List chosen;
  const auto choose = [&](const auto& self, Int size, Int first) -> void {
    if (len(chosen) == size) return all.push_back(collect<Items>(chosen, [&](Int i) { return items[i]; }));
    for (Int i = first; i < len(items) - (kind == SUBSETS ? size - len(chosen) - 1 : 0); ++i) {
      if (kind == PERMUTATIONS && contains(chosen, i)) continue;
      chosen.push_back(i);
      self(self, size, kind == SUBSETS ? i + 1 : kind == BAGS ? i : 0);
      chosen.pop_back();
    }
  };
  for (const Int size : distinct(sizes)) {
    if (size >= 0) choose(choose, size, 0);
  }
  return all;
}

//: mirror
template <class Grid>
Grid mirror(Grid grid) {
  for (auto& row : grid) std::reverse(row.begin(), row.end());
  return grid;
}

//: width_of
template <class Grid>
Int width_of(const Grid& grid) {
  const Int width = grid.empty() ? 0 : len(grid[0]);
  for (const auto& row : grid) check(len(row) == width, "a grid's rows must be equally long, but one has {0} cells and another {1}", width, len(row));
  return width;
}

//: transpose
template <class Grid>
Grid transpose(const Grid& grid) {
  Grid columns(width_of(grid));
  for (const auto& row : grid) {
    for (Int c = 0; c < len(columns); ++c) columns[c].push_back(row[c]);
  }
  return columns;
}

//: count_cells
template <class Grid>
Int count_cells(const Grid& grid, const typename Grid::value_type::value_type& cell) {
  Int count = 0;
  for (const auto& row : grid) count += count_of(row, cell);
  return count;
}

//: in_a_row
template <class Grid>
bool in_a_row(const Grid& grid, const typename Grid::value_type::value_type& cell, Int length) {
  const Int width = width_of(grid);
  const auto holds = [&](Int r, Int c) { return r < len(grid) && c >= 0 && c < width && grid[r][c] == cell; };
  for (Int r = 0; r < len(grid); ++r) {
    for (Int c = 0; c < width; ++c) {
      for (const auto& [down, across] : {std::pair(0, 1), std::pair(1, 0), std::pair(1, 1), std::pair(1, -1)}) {
        Int run = 0;
        while (run < length && holds(r + run * down, c + run * across)) ++run;
        if (run >= length) return true;
      }
    }
  }
  return length <= 0;
}

//: regions
// Each edge-connected group of cells other than walls, alone in its bounding box.
template <class Grid>
std::vector<Grid> regions(Grid grid, const typename Grid::value_type::value_type wall) {
  const Int width = width_of(grid);
  std::vector<Grid> all;
  for (Int first = 0; first < len(grid) * width; ++first) {
    std::vector<std::tuple<Int, Int, typename Grid::value_type::value_type>> cells;
    Int top = first / width, bottom = top, left = first % width, right = left;
    const auto reach = [&](Int r, Int c) {
      if (r < 0 || r >= len(grid) || c < 0 || c >= width || grid[r][c] == wall) return;
      cells.emplace_back(r, c, std::exchange(grid[r][c], wall));
      bottom = std::max(bottom, r), left = std::min(left, c), right = std::max(right, c);
    };
    reach(top, left);
    if (cells.empty()) continue;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const Int r = std::get<0>(cells[i]), c = std::get<1>(cells[i]);
      reach(r + 1, c), reach(r - 1, c), reach(r, c + 1), reach(r, c - 1);
    }
    all.emplace_back(bottom - top + 1, typename Grid::value_type(std::size_t(right - left + 1), wall));
    for (const auto& [r, c, cell] : cells) all.back()[r - top][c - left] = cell;
  }
  return all;
}

//: components
// Of the graph whose edges join ends[0] to ends[1], ends[2] to ends[3], and so on. All are sorted.
template <class Vertex>
std::vector<std::vector<Vertex>> components(const std::vector<Vertex>& ends) {
  std::map<Vertex, Vertex> parent;
  for (const Vertex& end : ends) parent[end] = end;
  const auto root = [&](Vertex at) {
    for (; parent[at] != at; at = parent[at]) parent[at] = parent[parent[at]];
    return at;
  };
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    const Vertex a = root(ends[i]), b = root(ends[i + 1]);
    parent[std::max(a, b)] = std::min(a, b);
  }
  std::map<Vertex, std::vector<Vertex>> by_root;
  for (const auto& entry : parent) by_root[root(entry.first)].push_back(entry.first);
  std::vector<std::vector<Vertex>> groups;
  for (const auto& entry : by_root) groups.push_back(entry.second);
  return groups;
}
