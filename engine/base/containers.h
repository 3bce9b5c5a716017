#pragma once

#include <algorithm>
#include <vector>

namespace rehearse {

template <class T>
void sortUnique(std::vector<T>& items) {
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

template <class Range, class T>
bool has(const Range& items, const T& wanted) {
    return std::find(std::begin(items), std::end(items), wanted) != std::end(items);
}

template <class T, class Range>
void append(std::vector<T>& items, const Range& more) {
    items.insert(items.end(), std::begin(more), std::end(more));
}

/// The value under a key of a map, or null.
template <class Map, class Key>
auto* lookUp(Map& map, const Key& key) {
    const auto entry = map.find(key);
    return entry == map.end() ? nullptr : &entry->second;
}

template <class Map>
std::vector<typename Map::key_type> keysOf(const Map& map) {
    std::vector<typename Map::key_type> keys;
    keys.reserve(map.size());
    for (const auto& entry : map)
        keys.push_back(entry.first);
    std::sort(keys.begin(), keys.end());
    return keys;
}

} // namespace rehearse
